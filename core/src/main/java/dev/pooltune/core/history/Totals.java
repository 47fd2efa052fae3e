package dev.pooltune.core.history;

import dev.pooltune.core.pool.Reading;

/** The numbers of a reading that the next tick compares with. What a pool cannot count is 0. */
public final class Totals {
  final int poolSize;
  final int active;
  final int backlog;
  final long completed;
  final long failed;
  final long rejected;
  final long timedTasks;
  final double timedMillis;

  /** An idle pool that has completed so many tasks. */
  public Totals(long completed) {
    this.completed = Math.max(0, completed);
    poolSize = 0;
    active = 0;
    backlog = 0;
    failed = 0;
    rejected = 0;
    timedTasks = 0;
    timedMillis = 0;
  }

  public Totals(Reading reading) {
    poolSize = Math.max(0, reading.poolSize);
    active = Math.max(0, reading.activeCount);
    backlog = Math.max(0, reading.backlog);
    completed = Math.max(0, reading.completed);
    failed = Math.max(0, reading.failed);
    rejected = Math.max(0, reading.rejected);
    timedTasks = Math.max(0, reading.timedTasks);
    timedMillis = reading.timedMillis;
  }

  /** Whether the pool had no work when these were read, and has had none up to the reading. */
  public boolean isIdleUntil(Reading reading) {
    return active == 0
        && backlog == 0
        && reading.activeCount <= 0
        && reading.backlog <= 0
        && reading.completed <= completed
        && reading.rejected <= rejected;
  }
}
