package dev.pooltune.core.stats;

import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * One worker's measuring of the tasks that it runs. A task that is not sampled and does not fail
 * writes nothing that other workers share. A measurement that fails is left out, and never throws.
 */
public final class TaskMeter {
  private static final long NOT_TIMED = Long.MIN_VALUE;
  private static final ThreadLocal<TaskMeter> CURRENT = new ThreadLocal<>();

  private final PoolStatistics pool;
  private final Futures futures;
  private final Countdown untilTimed;
  private volatile long startedNanos = NOT_TIMED;

  /** How many tasks the running one stands for; 0 if it is not timed. */
  private int weight;

  // These three are of the running task, and null between tasks.
  private @Nullable Object work;
  private @Nullable Future<?> nested;
  private @Nullable Throwable failure;

  TaskMeter(PoolStatistics pool, Futures futures, SamplingRate rate) {
    this.pool = pool;
    this.futures = futures;
    this.untilTimed = new Countdown(rate);
  }

  /** The worker's thread has begun. */
  public void workerStarted() {
    try {
      if (Measuring.isPossible()) {
        CURRENT.set(this);
      }
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // Only the failures that frameworks catch are missed.
    }
  }

  /** The thread may live on, if its factory runs more than our worker in it. */
  public void workerLeft() {
    CURRENT.remove();
  }

  /** A framework has caught the failure of a task, which may be one that this thread is running. */
  public static void caught(Throwable failure) {
    TaskMeter meter = CURRENT.get();
    if (meter != null && meter.failure == null) {
      meter.failure = failure;
    }
  }

  void threw(@Nullable Throwable thrown) {
    failure = thrown != null ? thrown : failure;
  }

  /** Runs a task, and lets through whatever it throws. */
  public void run(Runnable task) {
    begin(task);
    try {
      task.run();
    } catch (Throwable thrown) {
      failure = thrown;
      throw thrown;
    } finally {
      end(task);
    }
  }

  /** Returns how many tasks this one stands for, or 0 if it is not timed. */
  int begin(Object task) {
    if (task instanceof FutureTask || (task instanceof ForkJoinTask && task instanceof Runnable)) {
      inspect((Runnable) task);
    }
    weight = untilTimed.picks() ? startTiming(task) : 0;
    return weight;
  }

  void end(Object task) {
    if (weight != 0) {
      stopTiming();
    }
    if (work != null || failure != null) {
      countFailure(task);
    }
  }

  /** Notes what a future will have forgotten when it has run. */
  private void inspect(Runnable task) {
    try {
      if (Measuring.isPossible()) {
        work = futures.workIn(task);
        nested = futures.nestedIn(task);
      }
    } catch (Throwable noRoomToMeasure) {
      // The task must run all the same.
    }
  }

  private int startTiming(Object task) {
    int stride = untilTimed.restart();
    // Its instant return would hide how much work the pool is asked to do.
    if (task.getClass() == FutureTask.class && ((FutureTask<?>) task).isCancelled()) {
      pool.skipped();
      return 0;
    }
    pool.starting(task, stride);
    startedNanos = System.nanoTime();
    return stride;
  }

  private void stopTiming() {
    long started = startedNanos;
    startedNanos = NOT_TIMED;
    pool.finished(started, weight);
  }

  /** A task counts once, in however many ways its failure shows. */
  private void countFailure(Object task) {
    try {
      if (!Measuring.isPossible()) {
        // The heap may have filled while the task ran, and a look into a future can need memory.
        if (failure != null) {
          pool.failures().increment();
        }
        return;
      }
      Throwable held = task instanceof FutureTask ? futures.failureOf((FutureTask<?>) task) : null;
      Throwable found = failure != null ? failure : held;
      if (found == null && nested != null) {
        found = futures.failureOf(nested);
      }
      if (found != null) {
        pool.failures().increment();
        remember(task, found, held != null);
      }
    } catch (Throwable cannotMeasure) {
      // The heap or stack is full, or the exception's own methods have failed.
    } finally {
      work = null;
      nested = null;
      failure = null;
    }
  }

  private void remember(Object task, Throwable found, boolean endedItsFuture) {
    String name = futures.nameOf(work != null ? work : task);
    pool.failures().remember(name, found);
    if (endedItsFuture && futures.periodNanos(task) != 0) {
      pool.failures().rememberDead(name, found);
    }
  }

  /** Describes the task that this worker is running. Any thread may call it. */
  public TaskInfo describe(Object task) {
    Object found = work;
    return futures.describe(task, found != null ? found : task);
  }

  /** Called about once a second, by our thread. */
  public void tick() {
    untilTimed.followRate();
  }

  /** How long the running task has run, or NaN if it is not being timed. */
  public double runningMillis() {
    long started = startedNanos;
    return started == NOT_TIMED ? Double.NaN : (System.nanoTime() - started) / 1e6;
  }
}
