package dev.pooltune.it.incidents;

import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Ledger;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Payments;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;

/** Overloaded pools that start too small, for someone who trusts {@code SuggestedPoolSize}. */
final class Resizing {
  private Resizing() {}

  @Resized
  static void blockingWork(Stage stage) {
    stage.send(40, newFixedThreadPool(2, stage.threads()), new Mailer(300)::send);
  }

  @Resized
  static void underCallerRuns(Stage stage) {
    Executor pool =
        new ThreadPoolExecutor(
            2,
            2,
            0,
            SECONDS,
            new LinkedBlockingQueue<>(50),
            stage.threads(),
            new CallerRunsPolicy());
    stage.send(50, pool, new Mailer(400)::send);
  }

  @Resized
  static void behindAServiceThatGotSlower(Stage stage) {
    Backend backend = new Backend(50);
    stage.send(30, newFixedThreadPool(4, stage.threads()), backend::call);
    stage.pass(15);
    backend.slowDownTo(600);
  }

  /** A task holds the lock for a quarter of its time. */
  @Resized(bestSize = 4)
  static void behindALock(Stage stage) {
    Mailer mailer = new Mailer(150);
    Ledger ledger = new Ledger(50);
    stage.send(
        40,
        newFixedThreadPool(2, stage.threads()),
        () -> {
          mailer.send();
          ledger.post();
        });
  }

  @Resized(bestSize = 6)
  static void behindASemaphore(Stage stage) {
    stage.send(60, newFixedThreadPool(2, stage.threads()), new Payments(6, 200)::charge);
  }

  @Resized(bestSize = 8)
  static void behindAConnectionPool(Stage stage) {
    OrderRepository orders = new OrderRepository(Database.hikari(8), 250);
    stage.send(60, newFixedThreadPool(2, stage.threads()), orders::find);
  }

  @Resized(bestSize = 6)
  static void behindALimitedServer(Stage stage) {
    stage.send(60, newFixedThreadPool(2, stage.threads()), new Backend(200, 6)::call);
  }
}
