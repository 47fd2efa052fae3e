package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Checkout;
import dev.pooltune.it.incidents.Shop.Inventory;
import dev.pooltune.it.incidents.Shop.Ledger;
import dev.pooltune.it.incidents.Shop.Mailer;
import dev.pooltune.it.incidents.Shop.Payments;
import dev.pooltune.it.incidents.Shop.Reports;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Full pools whose workers queue for something else. Most have no healthy past. */
final class Bottlenecks {
  private Bottlenecks() {}

  @Incident(
      code = "SATURATED",
      cause = {"lock", "Ledger.post"},
      threads = CANNOT_HELP)
  static void monitor(Stage stage) {
    Executor pool = newFixedThreadPool(200, stage.threads());
    Ledger ledger = new Ledger(100);
    for (int worker = 0; worker < 200; worker++) {
      pool.execute(ledger::post);
    }
    stage.send(40, pool, ledger::post);
  }

  @Incident(
      code = "SATURATED",
      cause = {"lock", "Inventory.reserve"},
      threads = CANNOT_HELP)
  static void lockHeldOverARemoteCall(Stage stage) {
    Inventory inventory = new Inventory(new ReentrantLock(), new Backend(100)::call);
    stage.send(30, newFixedThreadPool(8, stage.threads()), inventory::reserve);
  }

  @Incident(
      code = "SATURATED",
      cause = {"lock", "Inventory.reserve"},
      threads = CANNOT_HELP)
  static void writeLock(Stage stage) {
    Lock lock = new ReentrantReadWriteLock().writeLock();
    Inventory inventory = new Inventory(lock, new Reports(50)::renderPdf);
    stage.send(40, newFixedThreadPool(6, stage.threads()), inventory::reserve);
  }

  @Incident(
      code = "SATURATED",
      cause = {"lock", "Inventory.reserve"},
      threads = CANNOT_HELP)
  static void lockHolderGetsSlow(Stage stage) {
    Backend backend = new Backend(5);
    Inventory inventory = new Inventory(new ReentrantLock(), backend::call);
    stage.send(10, newFixedThreadPool(8, stage.threads()), inventory::reserve);
    stage.pass(15);
    backend.slowDownTo(500);
  }

  @Incident(
      code = "SATURATED",
      cause = {"semaphore", "Payments.charge"},
      threads = CANNOT_HELP)
  static void semaphore(Stage stage) {
    stage.send(40, newFixedThreadPool(16, stage.threads()), new Payments(3, 200)::charge);
  }

  @Incident(code = "REJECTING", cause = "Abort", threads = CANNOT_HELP)
  static void rejectingBehindASemaphore(Stage stage) {
    Executor pool =
        new ThreadPoolExecutor(10, 10, 0, SECONDS, new ArrayBlockingQueue<>(20), stage.threads());
    stage.send(40, pool, new Payments(2, 200)::charge);
  }

  @Incident(
      code = "SATURATED",
      cause = "Checkout.complete",
      threads = CANNOT_HELP,
      waitsOn = "inner")
  static void behindASaturatedPool(Stage stage) {
    ExecutorService inner = newFixedThreadPool(2, stage.threads("inner"));
    Checkout checkout = new Checkout(inner, new Mailer(200)::send);
    stage.send(30, newFixedThreadPool(16, stage.threads()), checkout::complete);
  }
}
