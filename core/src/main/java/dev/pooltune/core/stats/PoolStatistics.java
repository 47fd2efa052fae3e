package dev.pooltune.core.stats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one pool's workers measure. Nothing here throws into a worker: a measurement that fails is
 * left out.
 */
public final class PoolStatistics {
  private static final int DEAD_TASKS_KEPT = 5;
  private static final int LONGEST_EXCEPTION_TEXT = 500;

  private final Futures futures;
  private final boolean delayed;
  private final Timings waitTimings = new Timings();
  private final Timings runTimings = new Timings();
  private final Pace pace = new Pace(ClockAndDice.REAL);
  private final QueueWaits queueWaits;
  private final AtomicLong failedTasks = new AtomicLong();
  private volatile List<DeadTask> deadTasks = Collections.emptyList();

  public PoolStatistics(BlockingQueue<Runnable> queue, Futures futures) {
    QueueOrder order = QueueOrder.of(queue);
    this.futures = futures;
    this.delayed = order == QueueOrder.DELAYED;
    this.queueWaits = new QueueWaits(queue, order, waitTimings, pace, ClockAndDice.REAL);
  }

  /** A worker has begun, with a task that was given to it when it was made. */
  public void startedWithoutQueueing(long submittedNanos) {
    long now = System.nanoTime();
    record(waitTimings, now - submittedNanos, 1, now);
  }

  /** Makes the meter of a new worker. */
  public TaskMeter newMeter() {
    return new TaskMeter(this, queueWaits, pace.rate, delayed);
  }

  /** A task that is to be timed is about to run. Returns the time. */
  long starting(Runnable task, int weight) {
    if (delayed && task instanceof Delayed) {
      try {
        long lateNanos = -((Delayed) task).getDelay(TimeUnit.NANOSECONDS);
        record(waitTimings, lateNanos, weight, System.nanoTime());
      } catch (Throwable hostFault) {
        // The JDK would not have made this call, so its failure must change nothing.
      }
    }
    return System.nanoTime();
  }

  void finished(long startedNanos, int weight) {
    long now = System.nanoTime();
    pace.timed(now - startedNanos, now);
    record(runTimings, now - startedNanos, weight, now);
  }

  /** A task that was to be timed will not run. It still tells how fast the workers are going. */
  void skipped() {
    pace.timed(0, System.nanoTime());
  }

  void threw() {
    failedTasks.incrementAndGet();
  }

  /** What a repeating task runs, or null for any other. A future forgets it when it fails. */
  @Nullable Object repeatedWorkOf(Runnable task) {
    if (!(task instanceof RunnableScheduledFuture)) {
      return null;
    }
    try {
      boolean ofTheJdk = task.getClass().getName().startsWith("java.");
      return ofTheJdk && ((RunnableScheduledFuture<?>) task).isPeriodic()
          ? futures.workOf(task)
          : null;
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      return null;
    }
  }

  @Nullable FutureTask<?> futureNestedIn(Runnable task) {
    return futures.nestedIn(task);
  }

  /** A future has returned normally, which it does even when its work failed. */
  void returned(FutureTask<?> task, @Nullable FutureTask<?> nested, @Nullable Object repeatedWork) {
    try {
      Throwable failure = futures.failureOf(task);
      if (failure != null) {
        threw();
        if (repeatedWork != null) {
          String name = repeatedWork.getClass().getName();
          remember(new DeadTask(name, describe(failure), System.currentTimeMillis()));
        }
      } else if (nested != null && futures.failureOf(nested) != null) {
        threw();
      }
    } catch (Throwable hostFault) {
      // An exception's own methods are the host's code, which the JDK would not have called.
    }
  }

  private static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    String text = String.valueOf(failure);
    return text.substring(0, Math.min(text.length(), LONGEST_EXCEPTION_TEXT))
        + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  private synchronized void remember(DeadTask task) {
    List<DeadTask> latest = new ArrayList<>(deadTasks);
    latest.add(task);
    if (latest.size() > DEAD_TASKS_KEPT) {
      latest.remove(0);
    }
    deadTasks = Collections.unmodifiableList(latest);
  }

  private static void record(Timings timings, long nanos, int weight, long now) {
    try {
      timings.record(nanos, weight, now);
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // A full heap is the host's to notice, in its own code.
    }
  }

  /** Called about once a second. */
  public void tick() {
    long now = System.nanoTime();
    pace.rate.relax(now);
    queueWaits.tick(now);
  }

  public TaskInfo describe(Runnable task) {
    return new TaskInfo(classOf(task), 0, 0);
  }

  public String classOf(Runnable task) {
    return futures.workOf(task).getClass().getName();
  }

  public Arrivals arrivals() {
    return queueWaits.arrivals;
  }

  public Rejections rejections() {
    return queueWaits.rejections;
  }

  public double oldestQueuedMillis() {
    return queueWaits.oldestMillis();
  }

  public int largestQueueLength() {
    return queueWaits.arrivals.largestLength();
  }

  public Timings waitTimings() {
    return waitTimings;
  }

  public Timings runTimings() {
    return runTimings;
  }

  public long failedTasks() {
    return failedTasks.get();
  }

  public List<DeadTask> deadTasks() {
    return deadTasks;
  }
}
