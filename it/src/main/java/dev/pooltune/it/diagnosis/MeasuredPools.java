package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.diagnosis.Tasks.await;
import static dev.pooltune.it.diagnosis.Tasks.pause;
import static dev.pooltune.it.diagnosis.Tasks.sleep;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs tasks that time themselves on each kind of queue, and prints what they found. After a line
 * of input it has some tasks fail; after another it wedges the pools.
 */
public final class MeasuredPools {
  public static final int TASKS = 300;
  public static final int FAILURES = 3;
  public static final int WORKERS = 3;

  private static final List<MeasuredPools> ALL = new ArrayList<>();

  private final String name;
  private final ThreadPoolExecutor pool;
  private final long[] waitNanos = new long[TASKS];
  private final long[] runNanos = new long[TASKS];
  private final CountDownLatch finished = new CountDownLatch(TASKS);

  private MeasuredPools(String name, ThreadPoolExecutor pool) {
    this.name = name;
    this.pool = pool;
  }

  public static void main(String[] arguments) throws IOException {
    add("linked", new LinkedBlockingQueue<>());
    add("array", new ArrayBlockingQueue<>(1_000));
    add("deque", new LinkedBlockingDeque<>());
    add("transfer", new LinkedTransferQueue<>());
    add("priority", new PriorityBlockingQueue<>());
    add("delay", new DelayQueue<Task>());
    add("custom", new LastInFirstOut());
    add("handoff", new SynchronousQueue<>());
    ALL.add(
        new MeasuredPools(
            "scheduled", new ScheduledThreadPoolExecutor(WORKERS, new NamedThreads("scheduled-"))));
    pause("ready");
    ALL.forEach(MeasuredPools::submitTimedTasks);
    ALL.forEach(MeasuredPools::printTimes);
    pause("timed");
    ALL.forEach(MeasuredPools::submitFailures);
    pause("failed");
    ALL.forEach(MeasuredPools::wedge);
    pause("wedged");
  }

  @SuppressWarnings("unchecked") // A DelayQueue takes only our tasks, which are Delayed.
  private static void add(String name, BlockingQueue<? extends Runnable> queue) {
    int maximum = queue instanceof SynchronousQueue ? TASKS * 2 : WORKERS;
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            WORKERS,
            maximum,
            60,
            SECONDS,
            (BlockingQueue<Runnable>) queue,
            new NamedThreads(name + "-"));
    pool.prestartAllCoreThreads();
    ALL.add(new MeasuredPools(name, pool));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The latch tells when they are done.
  private void submitTimedTasks() {
    Random random = new Random(1);
    for (int index = 0; index < TASKS; index++) {
      int slot = index;
      long millis = index % 25 == 7 ? 250 : 20 + random.nextInt(10);
      boolean delayed = name.equals("delay") || name.equals("scheduled");
      long dueNanos = System.nanoTime() + (delayed ? 500_000_000 : 0);
      Runnable work =
          () -> {
            long start = System.nanoTime();
            sleep(millis);
            waitNanos[slot] = start - dueNanos;
            runNanos[slot] = System.nanoTime() - start;
            finished.countDown();
          };
      if (pool instanceof ScheduledThreadPoolExecutor) {
        ((ScheduledThreadPoolExecutor) pool)
            .schedule(work, dueNanos - System.nanoTime(), NANOSECONDS);
      } else {
        pool.execute(new Task(dueNanos, delayed ? dueNanos : random.nextLong(), work));
      }
    }
  }

  private void printTimes() {
    await(finished);
    print("QueueWaitMillis", waitNanos);
    print("RunTimeMillis", runNanos);
  }

  private void print(String attribute, long[] nanos) {
    Arrays.sort(nanos);
    String start = name + " " + attribute;
    System.out.println(start + "P50 " + nanos[TASKS / 2 - 1] / 1e6);
    System.out.println(start + "P99 " + nanos[TASKS * 99 / 100 - 1] / 1e6);
    System.out.println(start + "Max " + nanos[TASKS - 1] / 1e6);
  }

  /** Futures hide some failures, where the queue can hold a future. */
  private void submitFailures() {
    Runnable failure =
        () -> {
          throw new IllegalStateException("planned");
        };
    boolean takesFutures = !name.equals("priority") && !name.equals("delay");
    for (int count = 0; count < FAILURES; count++) {
      boolean hidden = takesFutures && count > 0 && !(pool instanceof ScheduledThreadPoolExecutor);
      if (hidden && count == FAILURES - 1) {
        Future<?> unused = new ExecutorCompletionService<>(pool).submit(failure, null);
      } else {
        pool.execute(
            hidden ? new FutureTask<>(failure, null) : new Task(System.nanoTime(), 0, failure));
      }
    }
  }

  private void wedge() {
    for (int count = 0; count < WORKERS + 2; count++) {
      pool.execute(new Task(System.nanoTime(), 0, () -> await(new CountDownLatch(1))));
    }
  }

  /** A task that every kind of queue can hold. */
  private static final class Task implements Runnable, Delayed {
    private final long dueNanos;
    private final long rank;
    private final Runnable work;

    Task(long dueNanos, long rank, Runnable work) {
      this.dueNanos = dueNanos;
      this.rank = rank;
      this.work = work;
    }

    @Override
    public void run() {
      work.run();
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(dueNanos - System.nanoTime(), NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
      return Long.compare(rank, ((Task) other).rank);
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class LastInFirstOut extends LinkedBlockingDeque<Runnable> {
    @Override
    public boolean offer(Runnable task) {
      return offerFirst(task);
    }
  }
}
