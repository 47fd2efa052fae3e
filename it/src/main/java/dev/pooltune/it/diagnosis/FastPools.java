package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.diagnosis.Tasks.await;
import static dev.pooltune.it.diagnosis.Tasks.pause;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Gives each kind of queue one batch of tasks that are too short to be timed one by one, and prints
 * the waits that the tasks found themselves.
 */
public final class FastPools {
  public static final int POOLS = 8;

  private static final int TASKS = 100_000;
  private static final long RUN_NANOS = 4_000;

  /** The time at which each task was submitted, until it runs; then its wait. */
  private final long[] nanos = new long[TASKS];

  private final CountDownLatch finished = new CountDownLatch(TASKS);

  /** Only the pool's one worker uses it. */
  private int copiesRun;

  private FastPools() {}

  public static void main(String[] arguments) throws IOException {
    new FastPools().run("linked", new LinkedBlockingQueue<>(), false);
    new FastPools().run("array", new ArrayBlockingQueue<>(TASKS), true);
    new FastPools().run("priority", new PriorityBlockingQueue<>(), false);
    new FastPools().run("transfer", new LinkedTransferQueue<>(), false);
    new FastPools().run("one-object", new LinkedTransferQueue<>(), true);
    new FastPools().run("blocking-linked", new LinkedBlockingQueue<>(TASKS / 2), false);
    new FastPools().run("blocking-array", new ArrayBlockingQueue<>(TASKS / 2), true);
    new FastPools().run("grow-first", new GrowFirstQueue(), false);
    pause("timed");
  }

  private void run(String name, BlockingQueue<Runnable> queue, boolean oneObject) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 0, SECONDS, queue, new NamedThreads(name + "-"), FastPools::waitForRoom);
    pool.prestartCoreThread();
    Random ranks = new Random(1);
    Runnable shared = () -> work(copiesRun++);
    for (int index = 0; index < TASKS; index++) {
      nanos[index] = System.nanoTime();
      pool.execute(oneObject ? shared : new Task(index, ranks.nextLong()));
    }
    await(finished);
    Arrays.sort(nanos);
    System.out.println(name + " QueueWaitMillisP50 " + nanos[TASKS / 2] / 1e6);
    System.out.println(name + " QueueWaitMillisP99 " + nanos[TASKS / 100 * 99] / 1e6);
  }

  private void work(int index) {
    long start = System.nanoTime();
    nanos[index] = start - nanos[index];
    while (System.nanoTime() - start < RUN_NANOS) {
      // Sleeping cannot be this short.
    }
    finished.countDown();
  }

  private static void waitForRoom(Runnable task, ThreadPoolExecutor pool) {
    try {
      pool.getQueue().put(task);
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
  }

  private final class Task implements Runnable, Comparable<Task> {
    private final int index;
    private final long rank;

    Task(int index, long rank) {
      this.index = index;
      this.rank = rank;
    }

    @Override
    public void run() {
      work(index);
    }

    @Override
    public int compareTo(Task other) {
      return Long.compare(rank, other.rank);
    }
  }

  /** Refuses a task that no worker waits for, so that its pool grows before it queues. */
  @SuppressWarnings("serial") // Never serialized.
  private static final class GrowFirstQueue extends LinkedTransferQueue<Runnable> {
    @Override
    public boolean offer(Runnable task) {
      return tryTransfer(task);
    }
  }
}
