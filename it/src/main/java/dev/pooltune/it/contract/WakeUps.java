package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * As many tasks as there are workers meet at a barrier, so that one lost wake-up hangs them all.
 */
public final class WakeUps {
  private static final int MEETINGS = 1000;

  public void noTaskWaitsWhileAWorkerIsIdle() throws Exception {
    for (int workers : new int[] {1, 2, 3, 8}) {
      ThreadPoolExecutor pool = fixed(workers, new LinkedBlockingQueue<>());
      meet(workers, pool);
      Check.terminates(pool);
    }
  }

  public void noTaskWaitsWhileWorkersAreTimingOut() throws Exception {
    ThreadPoolExecutor pool =
        PoolClass.PLAIN.create(0, 1, 20, TimeUnit.MICROSECONDS, new LinkedBlockingQueue<>());
    meet(1, pool);
    Check.terminates(pool);
  }

  public void noDueTaskWaitsWhileAScheduledPoolsWorkerIsIdle() throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(4);
    Random random = new Random(1);
    // An idle worker's wait for this one must not hide the tasks that are due before it.
    Future<?> distant = pool.schedule(() -> {}, 1, HOURS);
    meet(
        4,
        task -> {
          // The worker that runs this one looks for the next without waking another.
          pool.execute(() -> {});
          Future<?> unused = pool.schedule(task, random.nextInt(3) * 50_000L, NANOSECONDS);
        });
    distant.cancel(false);
    Check.terminates(pool);
  }

  public void aTaskThatIsPutStraightIntoTheQueueWakesAWorker() throws Exception {
    ThreadPoolExecutor pool = fixed(4, new LinkedBlockingQueue<>(4));
    meet(4, pool.getQueue()::add);
    Check.terminates(pool);
  }

  public void aTaskWakesTheWorkersOfEveryPoolThatSharesItsQueue() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    ThreadPoolExecutor first = fixed(2, queue);
    ThreadPoolExecutor second = fixed(2, queue);
    meet(4, first);
    Check.terminates(first);
    meet(2, second);
    Check.terminates(second);
  }

  public void aWakeUpIsNotSpentOnAWorkerThatWasInterrupted() throws Exception {
    ThreadPoolExecutor pool = fixed(4, new LinkedBlockingQueue<>());
    meet(
        4,
        task -> {
          // Shortening the keep-alive interrupts the idle workers.
          pool.setKeepAliveTime(pool.getKeepAliveTime(NANOSECONDS) - 1, NANOSECONDS);
          pool.execute(task);
        });
    Check.terminates(pool);
  }

  public void aTaskThatSubmitsAnotherAndWaitsForItIsServed() throws Exception {
    ThreadPoolExecutor pool = fixed(2, new LinkedBlockingQueue<>());
    for (int i = 0; i < MEETINGS; i++) {
      Check.equal("inner", Check.result(pool.submit(() -> pool.submit(() -> "inner").get())));
    }
    Check.terminates(pool);
  }

  private static ThreadPoolExecutor fixed(int workers, BlockingQueue<Runnable> queue)
      throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(workers, workers, 1, HOURS, queue);
    pool.prestartAllCoreThreads();
    return pool;
  }

  static void meet(int parties, Executor executor) throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(parties);
    for (int meeting = 0; meeting < MEETINGS; meeting++) {
      List<FutureTask<Integer>> arrivals = new ArrayList<>();
      for (int i = 0; i < parties; i++) {
        arrivals.add(new FutureTask<>(barrier::await));
      }
      arrivals.forEach(executor::execute);
      for (Future<Integer> arrival : arrivals) {
        Check.result(arrival);
      }
    }
  }
}
