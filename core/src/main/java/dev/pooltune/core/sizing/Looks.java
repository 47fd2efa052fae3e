package dev.pooltune.core.sizing;

import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.history.RunTime;
import dev.pooltune.core.history.Totals;
import dev.pooltune.core.pool.Reading;

/**
 * What automatic sizing has lately seen of a pool, and how much of it tells of the present size.
 */
final class Looks {
  /** Long tasks get long intervals, so that the history always holds several of them. */
  private static final int INTERVALS_PER_TASK = 4;

  /** Tasks that are shorter than this show a new size's throughput in its first interval. */
  private static final double AT_ONCE_SECONDS = 0.03;

  /** One very long task must not put off all later decisions. */
  private static final double LONGEST_INTERVAL_SECONDS = 2;

  private static final int MOST_INTERVALS = 40;
  private static final double LONGEST_SECONDS = 8;
  private static final double RETAINED = 0.96;
  private static final int TASKS_FOR_RUN_TIME = 20;

  /** The backlog is to be gone in this time. */
  private static final double CATCH_UP_SECONDS = 0.5;

  private final History history = new History();
  private Totals totals;
  private long nanos;
  private long resizedNanos;

  /** The newest intervals that have only tasks from the present size in them. */
  private int settled;

  /** The newest intervals that ended with work waiting. */
  private int waiting;

  /** Of run times, in units of their squared mean. A long tail takes more tasks to judge by. */
  private double variance = 1;

  // Fading sums over the intervals in which no task waited.
  private double easySeconds;
  private double easyTasks;
  private double easyWorkSeconds;

  int size;

  /** The mean of the latest tasks; 0 until one has finished. */
  double runSeconds;

  Looks(Reading first) {
    totals = new Totals(first);
    nanos = first.nanos;
    resizedNanos = first.nanos;
  }

  /** Returns whether the reading has ended an interval. */
  boolean add(Reading reading) {
    double seconds = (reading.nanos - nanos) / 1e9;
    if (seconds <= Math.min(LONGEST_INTERVAL_SECONDS, runSeconds / INTERVALS_PER_TASK)) {
      return false;
    }
    Totals now = new Totals(reading);
    Interval previous = history.size() == 0 ? null : latest();
    Interval interval = new Interval(previous, totals, now, seconds, size, false);
    history.add(interval);
    if (interval.completed > 0) {
      runSeconds = new RunTime(history, intervalsForRunTime()).millis / 1000;
    }
    // Surplus workers leave only as their tasks end.
    boolean resized = size != Estimate.sizeOf(reading);
    size = Estimate.sizeOf(reading);
    resizedNanos =
        reading.activeCount > size * 1.1 + 1 ? reading.nanos : resized ? nanos : resizedNanos;
    boolean tells = nanos - resizedNanos >= (runSeconds - AT_ONCE_SECONDS) * 1e9;
    settled = resized || resizedNanos == reading.nanos ? 0 : settled;
    settled = tells || settled > 0 ? Math.min(MOST_INTERVALS, settled + 1) : 0;
    if (settled > 1) {
      learnVariance(history.ago(1), interval);
    }
    waiting = interval.backlog > 0 || interval.rejected > 0 ? waiting + 1 : 0;
    if (waiting == 0) {
      easySeconds = easySeconds * RETAINED + seconds;
      easyTasks = easyTasks * RETAINED + interval.timedTasks;
      easyWorkSeconds = easyWorkSeconds * RETAINED + interval.timedMillis / 1000;
    }
    totals = now;
    nanos = reading.nanos;
    return true;
  }

  private void learnVariance(Interval one, Interval next) {
    if (one.timedMillis > 0 && next.timedMillis > 0) {
      double change =
          Math.log(next.timedMillis / next.timedTasks / (one.timedMillis / one.timedTasks));
      double seen = change * change / (1.0 / one.timedTasks + 1.0 / next.timedTasks);
      // A change in the tasks is no scatter, so one pair of intervals has little say.
      variance += (Math.min(seen, 10 * Math.max(1, variance)) - variance) / MOST_INTERVALS * 2;
    }
  }

  private int intervalsForRunTime() {
    int count = 1;
    while (count < INTERVALS_PER_TASK
        && history.sum(count, interval -> interval.completed) < TASKS_FOR_RUN_TIME) {
      count++;
    }
    return count;
  }

  Interval latest() {
    return history.ago(0);
  }

  /** Whether every worker is taken, and more work waits than chance explains. */
  boolean isPressed() {
    Interval latest = latest();
    boolean full = Math.max(latest.poolSize, latest.busyWorkers) >= size * Bottleneck.NEARLY_ALL;
    return full
        && (latest.rejected > 0
            || (long) latest.backlog * waiting > size + 8L
            || waiting > INTERVALS_PER_TASK);
  }

  /** The workers that would keep up and clear the backlog, if run times stay as they are. */
  double workersNeeded() {
    if (latest().rejected > 0) {
      // Callers that run their own tasks offer fewer than they have.
      return 2.0 * size;
    }
    int intervals = Math.max(1, Math.min(waiting, INTERVALS_PER_TASK));
    double arriving = history.perSecond(intervals, interval -> interval.arrived);
    return Demand.workersFor(arriving, runSeconds)
        + latest().backlog * Math.min(1, runSeconds / CATCH_UP_SECONDS);
  }

  /** Whether tasks are nearly as quick as with clearly fewer workers, who would thus do less. */
  boolean isUncrowded(Throughput now) {
    return easyTasks >= TASKS_FOR_RUN_TIME
        && now.busyWorkers >= 1.25 * easyWorkSeconds / easySeconds
        && now.runSeconds() <= 1.25 * easyWorkSeconds / easyTasks;
  }

  /** The workers lately in use. Short tasks can come and go between two looks. */
  double workersUsed() {
    double timed = history.perSecond(INTERVALS_PER_TASK, each -> each.timedMillis / 1000);
    return Math.max(tasksInPool(), runSeconds < latest().seconds ? timed : 0);
  }

  double tasksInPool() {
    return latest().busyWorkers + latest().backlog;
  }

  /** Whether the present size has been seen for as long as a task takes. */
  boolean isSettled() {
    return settled > 0 && (settled == MOST_INTERVALS || history.seconds(settled) >= runSeconds);
  }

  /** All that was done at the present size, which must be settled. */
  Throughput sinceResize() {
    return new Throughput(history, 0, settled, variance);
  }

  /** The newest throughput at that size, going back no further than this error or the backlog. */
  Throughput recent(double error) {
    int most = waiting > 0 ? Math.min(settled, waiting) : settled;
    Throughput measured = new Throughput(history, 0, 1, variance);
    while (measured.ticks < most
        && (measured.error > error || history.seconds(measured.ticks) < runSeconds)) {
      measured = new Throughput(history, 0, measured.ticks + 1, variance);
    }
    return measured;
  }

  /** Whether it would be of no use to measure for longer. */
  boolean isPrecise(Throughput measured, double error) {
    return measured.error <= error
        || measured.ticks >= MOST_INTERVALS
        || history.seconds(measured.ticks) > Math.max(LONGEST_SECONDS, 4 * runSeconds);
  }
}
