package dev.pooltune.core.stats;

import dev.pooltune.core.queue.OutOfLine;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * One worker's measuring. While no wait is being timed, a task that is not sampled costs two
 * decrements and a type check, and writes nothing that other workers share.
 */
public final class TaskMeter {
  private static final long NOT_TIMED = Long.MIN_VALUE;

  private final PoolStatistics pool;
  private final QueueWaits waits;
  private final Probes probes;
  private final Countdown untilTimed;

  // Of the running task, and null between tasks.
  private @Nullable Object work;
  private @Nullable Future<?> nested;
  private @Nullable Throwable failure;

  /** How many tasks that have no probe may go unreported. */
  private int takesToSkip;

  /** Whether their positions show that they have none of the probes at the last look. */
  private boolean skipsByPosition;

  /** The probe whose task may come sooner than its position says. */
  private @Nullable Probe watched;

  private int probesAtLastLook;
  private long departedAtLastLook;
  private int unreportedTakes;

  /** How many tasks have lately left the queue for each that this worker took. */
  private long pitch;

  private volatile long startedNanos = NOT_TIMED;

  TaskMeter(PoolStatistics pool, QueueWaits waits, SamplingRate rate) {
    this.pool = pool;
    this.waits = waits;
    this.probes = waits.probes;
    this.untilTimed = Countdown.memoryless(rate);
  }

  /** The worker has taken a task from the queue. */
  public void taken(Runnable task) {
    if (unreportedTakes < takesToSkip && hasNoProbe(task)) {
      unreportedTakes++;
    } else if (probes.areTakesCounted()) {
      Rarely.lookForProbe(this, task);
    }
  }

  private boolean hasNoProbe(Runnable task) {
    return skipsByPosition
        ? probes.appended() == probesAtLastLook && !isWatched(task)
        : !probes.mayInclude(task);
  }

  private boolean isWatched(Runnable task) {
    return watched != null && watched.isFor(task);
  }

  /** The worker is about to wait or leave, so others must not miss its takes meanwhile. */
  public void pausing() {
    takesToSkip = 0;
    if (unreportedTakes != 0) {
      waits.pausing(unreportedTakes);
      unreportedTakes = 0;
    }
  }

  /** Runs a task, and lets through whatever it throws. */
  public void run(Runnable task) {
    boolean inspected =
        (task instanceof FutureTask || task instanceof ForkJoinTask) && inspect(task);
    int weight = untilTimed.picks() ? Rarely.startTiming(this, task) : 0;
    try {
      task.run();
    } catch (Throwable thrown) {
      failure = thrown;
      throw thrown;
    } finally {
      if (weight != 0) {
        Rarely.stopTiming(this, weight);
      }
      if (inspected || failure != null) {
        countFailure(task);
      }
    }
  }

  /** Notes what a future will have forgotten when it has run. */
  private boolean inspect(Runnable task) {
    try {
      if (Headroom.exists()) {
        nested = pool.futures.nestedIn(task);
        work = pool.futures.workIn(task);
        return true;
      }
    } catch (Throwable noRoomToMeasure) {
      Headroom.ranOut();
    }
    return false;
  }

  /** A task counts once, in however many ways its failure shows. */
  private void countFailure(Runnable task) {
    try {
      Throwable own =
          work != null && task instanceof FutureTask
              ? pool.futures.failureOf((FutureTask<?>) task)
              : null;
      Throwable found = failure != null ? failure : own;
      if (found == null && nested != null) {
        found = pool.futures.failureOf(nested);
      }
      if (found != null) {
        boolean endsRepeats = own != null && pool.futures.periodNanos(task) != 0;
        pool.failed(work != null ? work : task, found, endsRepeats);
      }
    } catch (Throwable noRoomToMeasure) {
      Headroom.ranOut();
    } finally {
      work = null;
      nested = null;
      failure = null;
    }
  }

  /** Describes the task that this worker is running. Any thread may call it. */
  public TaskInfo describe(Runnable task) {
    Object found = work;
    return pool.futures.describe(task, found != null ? found : task);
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

  static {
    Rarely.load();
  }

  @SuppressWarnings("serial")
  private abstract static class Rarely extends OutOfLine {
    static void load() {}

    static void lookForProbe(TaskMeter meter, Runnable task) {
      lookForProbeOutOfLine(meter, task);
    }

    private static void lookForProbeOutOfLine(TaskMeter meter, Runnable task) {
      meter.probesAtLastLook = meter.probes.appended();
      int takes = meter.unreportedTakes + 1;
      long departed = meter.waits.departures.addTakes(takes);
      // It falls slowly, since too low a pitch would make the worker skip past a probe.
      long pitch = Math.max(meter.pitch * 7 / 8, (departed - meter.departedAtLastLook) / takes);
      meter.pitch = Math.max(1, pitch);
      meter.departedAtLastLook = departed;
      meter.watched = meter.waits.probeToWatch();
      int ruledOut =
          meter.isWatched(task) ? 0 : meter.waits.takesWithoutProbe(departed, meter.pitch);
      meter.skipsByPosition = ruledOut > 0;
      meter.takesToSkip = ruledOut > 0 ? ruledOut : meter.waits.lookFor(task, departed);
      meter.unreportedTakes = 0;
    }

    static int startTiming(TaskMeter meter, Runnable task) {
      return startTimingOutOfLine(meter, task);
    }

    private static int startTimingOutOfLine(TaskMeter meter, Runnable task) {
      int weight = meter.untilTimed.restart();
      // Its instant return would hide how much work the pool is asked to do.
      if (task.getClass() == FutureTask.class && ((FutureTask<?>) task).isCancelled()) {
        meter.pool.skipped();
        return 0;
      }
      meter.startedNanos = meter.pool.starting(task, weight);
      return weight;
    }

    static void stopTiming(TaskMeter meter, int weight) {
      stopTimingOutOfLine(meter, weight);
    }

    private static void stopTimingOutOfLine(TaskMeter meter, int weight) {
      long started = meter.startedNanos;
      meter.startedNanos = NOT_TIMED;
      meter.pool.finished(started, weight);
    }
  }
}
