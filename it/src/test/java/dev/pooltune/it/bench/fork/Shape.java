package dev.pooltune.it.bench.fork;

import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** The kinds of pool that applications make from the JDK's classes. */
public enum Shape {
  UNBOUNDED,
  /** Has room for every submitter's batch, so the bound is checked but never reached. */
  BOUNDED,
  /** A short queue that is often full, with a handler that waits for room. */
  BACK_PRESSURE,
  ARRAY_QUEUE,
  DEQUE,
  TRANSFER_QUEUE,
  PRIORITY_QUEUE,
  CACHED,
  SCHEDULED,
  /** {@link #BACK_PRESSURE} on a queue that is not adopted. */
  SHORT_ARRAY_QUEUE;

  static final int BOUND = 100_000;

  ThreadPoolExecutor newPool(int workers) {
    ThreadPoolExecutor pool =
        switch (this) {
          case UNBOUNDED -> (ThreadPoolExecutor) Executors.newFixedThreadPool(workers);
          case BOUNDED -> fixed(workers, new LinkedBlockingQueue<>(BOUND));
          case BACK_PRESSURE -> fixed(workers, new LinkedBlockingQueue<>(256));
          case ARRAY_QUEUE -> fixed(workers, new ArrayBlockingQueue<>(BOUND));
          case SHORT_ARRAY_QUEUE -> fixed(workers, new ArrayBlockingQueue<>(256));
          case DEQUE -> fixed(workers, new LinkedBlockingDeque<>());
          case TRANSFER_QUEUE -> fixed(workers, new LinkedTransferQueue<>());
          case PRIORITY_QUEUE ->
              fixed(
                  workers,
                  new PriorityBlockingQueue<>(16, comparing(task -> task instanceof Future)));
          case CACHED -> (ThreadPoolExecutor) Executors.newCachedThreadPool();
          case SCHEDULED -> new ScheduledThreadPoolExecutor(workers);
        };
    if (this == BACK_PRESSURE || this == SHORT_ARRAY_QUEUE) {
      pool.setRejectedExecutionHandler(Shape::waitForRoom);
    }
    pool.prestartAllCoreThreads();
    return pool;
  }

  /** Whether a task starts only after those submitted before it. */
  boolean keepsOrder() {
    return this != PRIORITY_QUEUE && this != CACHED;
  }

  private static ThreadPoolExecutor fixed(int workers, BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(workers, workers, 0, SECONDS, queue);
  }

  private static void waitForRoom(Runnable task, ThreadPoolExecutor pool) {
    try {
      pool.getQueue().put(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException(e);
    }
  }
}
