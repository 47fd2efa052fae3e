package dev.pooltune.core.history;

import org.jspecify.annotations.Nullable;

/** What a pool did between two ticks. Sixty are kept, so the fields are narrow. */
public final class Interval {
  /** Gauges are not read atomically, so a draining pool seems to get a few arrivals. */
  private static final double ARRIVAL_NOISE = 0.1;

  public final float seconds;
  public final int completed;
  public final int failed;
  public final int rejected;

  /** The tasks offered to the pool, rejected ones included. */
  public final int arrived;

  /** Tasks that moved on between two gauges, and so would pass for arrivals at the next tick. */
  private final int missed;

  public final int backlogBefore;
  public final int backlog;
  public final int poolSize;

  /** The mean number of workers that were running a task. */
  public final float busyWorkers;

  public final float utilization;
  public final int timedTasks;
  public final float timedMillis;

  /**
   * Works out what happened between two readings.
   *
   * @param onlyShortTasks whether no task spanned this interval or the last, so that the run times
   *     recorded in it also belong to it. They then tell the load better than one look can, which
   *     may fall in step with a periodic load.
   */
  public Interval(
      @Nullable Interval previous,
      Totals before,
      Totals after,
      double seconds,
      int capacity,
      boolean onlyShortTasks) {
    this.seconds = (float) seconds;
    completed = narrow(after.completed - before.completed);
    failed = narrow(after.failed - before.failed);
    rejected = narrow(after.rejected - before.rejected);
    long moreInPool = (long) after.backlog - before.backlog + after.active - before.active;
    long accepted = completed + moreInPool;
    missed = narrow(-accepted);
    arrived = narrow(narrow(accepted - (previous == null ? 0 : previous.missed)) + (long) rejected);
    backlogBefore = before.backlog;
    backlog = after.backlog;
    poolSize = after.poolSize;
    timedTasks = narrow(after.timedTasks - before.timedTasks);
    timedMillis = (float) (after.timedMillis - before.timedMillis);
    busyWorkers =
        onlyShortTasks && timedTasks > 0 ? timedMillis / 1000 / this.seconds : (float) after.active;
    utilization = busyWorkers / Math.max(1, capacity);
  }

  public boolean isIdle() {
    return completed == 0 && rejected == 0 && backlog == 0 && busyWorkers == 0;
  }

  /** Whether new tasks came. */
  public boolean wasFed() {
    return arrived > completed * ARRIVAL_NOISE;
  }

  /** Whether the backlog fell, and no new tasks came. */
  public boolean drained() {
    return backlog < backlogBefore && !wasFed();
  }

  /** Whether new tasks came while older ones still waited. */
  public boolean piledUp() {
    return wasFed() && backlogBefore > completed;
  }

  private static int narrow(long count) {
    return (int) Math.max(0, Math.min(count, Integer.MAX_VALUE));
  }
}
