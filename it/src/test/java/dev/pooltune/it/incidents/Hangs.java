package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Futures.getUnchecked;
import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static java.util.concurrent.Executors.newFixedThreadPool;
import static java.util.concurrent.Executors.newScheduledThreadPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.incidents.Shop.Checkout;
import dev.pooltune.it.incidents.Shop.Inventory;
import dev.pooltune.it.incidents.Shop.Ledger;
import dev.pooltune.it.incidents.Shop.Mailer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Tasks that will never end. */
@SuppressWarnings("FutureReturnValueIgnored") // As in the applications that these stand for.
final class Hangs {
  private static final int NEVER = Integer.MAX_VALUE;

  private Hangs() {}

  @Incident(
      code = "STUCK",
      cause = {"deadlock", "Ledger."})
  static void deadlockInANewPool(Stage stage) {
    deadlock(newFixedThreadPool(2, stage.threads()));
  }

  @Incident(
      code = "STUCK",
      cause = {"deadlock", "Ledger."})
  static void deadlockBesideWorkingThreads(Stage stage) {
    Executor pool = newFixedThreadPool(8, stage.threads());
    stage.send(20, pool, new Mailer(50)::send);
    stage.pass(10);
    deadlock(pool);
  }

  @Incident(
      code = "STUCK",
      cause = {"deadlock", "Inventory.reserve"})
  static void deadlockOnExplicitLocks(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    List<Lock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    CountDownLatch bothBegun = new CountDownLatch(2);
    for (int first = 0; first < 2; first++) {
      Inventory second = new Inventory(locks.get(1 - first), () -> {});
      Runnable takeSecond =
          () -> {
            bothBegun.countDown();
            awaitUninterruptibly(bothBegun);
            second.reserve();
          };
      pool.execute(new Inventory(locks.get(first), takeSecond)::reserve);
    }
  }

  @Incident(code = "STUCK", cause = "Backend.call", withinSeconds = 45)
  static void periodicTaskHangsOnItsFirstRun(Stage stage) {
    newScheduledThreadPool(2, stage.threads())
        .scheduleAtFixedRate(new Backend(NEVER)::call, 0, 1, SECONDS);
  }

  @Incident(code = "STUCK", cause = "Backend.call", withinSeconds = 45)
  static void readWithNoTimeLimit(Stage stage) {
    Executor pool = newFixedThreadPool(4, stage.threads());
    stage.send(10, pool, new Mailer(50)::send);
    stage.pass(5);
    pool.execute(new Backend(NEVER)::call);
  }

  @Incident(
      code = "STUCK",
      cause = {"lock", "Inventory.reserve"},
      withinSeconds = 45)
  static void lockNeverReleased(Stage stage) {
    Lock lock = new ReentrantLock();
    getUnchecked(CompletableFuture.runAsync(lock::lock, stage::inBackground));
    newFixedThreadPool(2, stage.threads()).execute(new Inventory(lock, () -> {})::reserve);
  }

  @Incident(
      code = "STUCK",
      cause = {"future", "Checkout.complete"},
      withinSeconds = 45)
  static void futureOfADiscardedTask(Stage stage) {
    ExecutorService closed =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            SECONDS,
            new SynchronousQueue<>(),
            stage.threads("closed"),
            new DiscardPolicy());
    closed.shutdown();
    newFixedThreadPool(2, stage.threads()).execute(new Checkout(closed, () -> {})::complete);
  }

  @Incident(code = "STARVED", cause = "Checkout.complete")
  static void nestedTasks(Stage stage) {
    ExecutorService pool = newFixedThreadPool(4, stage.threads());
    Checkout checkout = new Checkout(pool, new Mailer(50)::send);
    CountDownLatch allSubmitted = new CountDownLatch(1);
    for (int order = 0; order < 4; order++) {
      pool.execute(
          () -> {
            awaitUninterruptibly(allSubmitted);
            checkout.complete();
          });
    }
    allSubmitted.countDown();
  }

  private static void deadlock(Executor pool) {
    Ledger savings = new Ledger(1);
    Ledger checking = new Ledger(2);
    CountDownLatch bothBegun = new CountDownLatch(2);
    pool.execute(() -> savings.transferTo(checking, bothBegun));
    pool.execute(() -> checking.transferTo(savings, bothBegun));
  }
}
