package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.diagnosis.Tasks.await;
import static dev.pooltune.it.diagnosis.Tasks.every;
import static dev.pooltune.it.diagnosis.Tasks.pause;
import static dev.pooltune.it.diagnosis.Tasks.sleep;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A pool for each finding, and some healthy ones, each named after its method. Troubles begin with
 * the first line of input. With the second, those end that no setting can cure.
 */
public final class TroubledPools {
  private final CountDownLatch begun = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final List<ExecutorService> kept = new CopyOnWriteArrayList<>();

  private TroubledPools() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    TroubledPools pools = new TroubledPools();
    pools.slowedDown();
    pause("ready");
    pools.begun.countDown();
    pools.idle();
    pools.bursty();
    pools.batch();
    pools.loops();
    pools.notYetDue();
    pools.saturated();
    pools.onVirtualThreadsIfAny();
    pools.computing();
    pools.unreachable();
    pools.rejecting();
    pools.stuck();
    pools.starved();
    pools.terminating();
    pools.periodic();
    every(100, pools::leaking);
    pause("troubled");
    pools.ended.countDown();
    pause("cured");
  }

  private void idle() {
    kept.add(Executors.newFixedThreadPool(2));
  }

  private void bursty() {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    every(3_000, () -> submit(pool, 60, 50));
  }

  private void batch() {
    submit(Executors.newFixedThreadPool(2), 20_000, 50);
  }

  private void loops() {
    ExecutorService pool = Executors.newFixedThreadPool(3);
    pool.execute(TroubledPools::consume);
    pool.execute(() -> sleep(Long.MAX_VALUE));
    every(100, () -> submit(pool, 1, 1));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // They never run.
  private void notYetDue() {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
    every(100, () -> pool.schedule(() -> {}, 3_600, SECONDS));
  }

  private void saturated() {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    every(50, () -> submit(pool, 1, 400));
  }

  private void onVirtualThreadsIfAny() throws ReflectiveOperationException {
    ThreadFactory threads;
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      Class<?> builderType = Class.forName("java.lang.Thread$Builder");
      threads = (ThreadFactory) builderType.getMethod("factory").invoke(builder);
    } catch (NoSuchMethodException before21) {
      threads = Executors.defaultThreadFactory();
    }
    ExecutorService pool = Executors.newFixedThreadPool(2, threads);
    every(50, () -> submit(pool, 1, 400));
  }

  @SuppressWarnings("ErroneousThreadPoolConstructorChecker") // The mistake that is to be found.
  private void unreachable() {
    ExecutorService pool = new ThreadPoolExecutor(1, 30, 60, SECONDS, new LinkedBlockingQueue<>());
    every(100, () -> submit(pool, 1, 400));
  }

  private void computing() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Runnable task =
        () -> {
          long until = System.nanoTime() + 200_000_000;
          while (isTroubled() && System.nanoTime() - until < 0) {
            // Keeps the CPU busy.
          }
        };
    every(50, () -> pool.execute(task));
  }

  private void slowedDown() {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    every(25, () -> pool.execute(() -> sleep(isTroubled() ? 500 : 20)));
  }

  private void rejecting() {
    submit(
        new ThreadPoolExecutor(
            1, 1, 0, SECONDS, new ArrayBlockingQueue<>(2), new ThreadPoolExecutor.DiscardPolicy()),
        10,
        1_000);
  }

  private void stuck() {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    submit(pool, 20, 1);
    pool.execute(() -> await(ended));
  }

  private void starved() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.execute(() -> CompletableFuture.runAsync(() -> {}, pool).join());
  }

  private void terminating() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.execute(() -> await(ended));
    pool.execute(pool::shutdown);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // That is how such a death goes unnoticed.
  private void periodic() {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
    pool.scheduleAtFixedRate(new Heartbeat(), 0, 50, MILLISECONDS);
    pool.execute(
        () -> {
          await(ended);
          pool.shutdown();
          sleep(Long.MAX_VALUE);
        });
  }

  /** Once cured, shuts down all but the first of its pools. */
  private void leaking() {
    if (isTroubled()) {
      kept.add(Executors.newCachedThreadPool());
    } else {
      kept.stream().skip(2).forEach(ExecutorService::shutdown);
    }
  }

  private static void consume() {
    try {
      new LinkedBlockingQueue<Runnable>().take().run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean isTroubled() {
    return begun.getCount() == 0 && ended.getCount() > 0;
  }

  private static void submit(Executor pool, int tasks, long millis) {
    for (int task = 0; task < tasks; task++) {
      pool.execute(() -> sleep(millis));
    }
  }

  private static final class Heartbeat implements Runnable {
    private final AtomicInteger beats = new AtomicInteger();

    @Override
    public void run() {
      if (beats.incrementAndGet() == 3) {
        throw new IllegalStateException("no\nroute");
      }
    }
  }
}
