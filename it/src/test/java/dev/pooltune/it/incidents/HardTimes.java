package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Futures.getUnchecked;
import static java.util.concurrent.Executors.newFixedThreadPool;

import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Payments;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;

/** Scenarios that test the diagnosis itself, each in a JVM of its own. */
final class HardTimes {
  private HardTimes() {}

  static void hundredStuckPools(Stage stage) {
    wedge(stage, 100);
  }

  static void fiveHundredStuckPools(Stage stage) {
    wedge(stage, 500);
  }

  /** At any moment the workers are in waits that would be hangs if they lasted. */
  static void paused(Stage stage) {
    Mailer mailer = new Mailer(100);
    // Unlike one long sleep, these go on for seconds after the JVM wakes.
    Runnable steps = () -> Collections.nCopies(40, mailer).forEach(Mailer::send);
    Executor pool = newFixedThreadPool(16, stage.threads());
    stage.send(0.5, pool, new Backend(4000)::call);
    stage.send(
        0.5, pool, () -> getUnchecked(CompletableFuture.runAsync(steps, stage::inBackground)));
    stage.pass(10);
  }

  private static void wedge(Stage stage, int count) {
    List<ExecutorService> pools =
        Stream.generate(() -> newFixedThreadPool(1, stage.threads())).limit(count).toList();
    // One payment of each pool goes through, and keeps its permit for ever.
    for (Executor pool : pools) {
      Payments payments = new Payments(1, 0);
      pool.execute(payments.permits()::acquireUninterruptibly);
      pool.execute(payments::charge);
    }
  }
}
