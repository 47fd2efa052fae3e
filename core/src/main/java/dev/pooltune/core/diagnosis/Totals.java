package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.stats.Timings;

/** A pool's gauges and running totals at one tick. What the pool cannot count is 0 here. */
final class Totals {
  static final Totals NEW_POOL = new Totals(0);

  final int poolSize;
  final int active;
  final int queueLength;
  final int backlog;
  final boolean countsCompletions;
  final long completed;
  final long rejected;
  final long timedTasks;
  final double timedMillis;

  /** An idle pool that has completed so many tasks. */
  Totals(long completed) {
    this.completed = completed;
    poolSize = 0;
    active = 0;
    queueLength = 0;
    backlog = 0;
    countsCompletions = true;
    rejected = 0;
    timedTasks = 0;
    timedMillis = 0;
  }

  Totals(Pool pool) {
    poolSize = Math.max(0, pool.poolSize());
    active = Math.max(0, pool.activeCount());
    queueLength = pool.queueLength();
    backlog = Math.max(0, pool.backlog());
    long completedCount = pool.completedTaskCount();
    countsCompletions = completedCount != Pool.UNKNOWN;
    completed = Math.max(0, completedCount);
    rejected = Math.max(0, pool.rejectedTaskCount());
    Timings runTimes = pool.runTimes();
    timedTasks = runTimes == null ? 0 : runTimes.totalCount();
    timedMillis = runTimes == null ? 0 : runTimes.totalMillis();
  }

  /** Whether the pool had no work when these were read, and has had none since. */
  boolean isStillIdle(Pool pool) {
    return active == 0
        && backlog == 0
        && pool.completedTaskCount() <= completed
        && pool.rejectedTaskCount() <= rejected
        && pool.activeCount() <= 0
        && pool.backlog() <= 0;
  }
}
