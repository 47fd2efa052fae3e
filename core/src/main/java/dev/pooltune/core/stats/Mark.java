package dev.pooltune.core.stats;

import org.jspecify.annotations.Nullable;

/** One sampled task's stay in the queue. {@link Marks} guards the fields that change. */
public final class Mark implements Comparable<Mark> {
  final long queuedNanos;

  /** Whether the task went to a rejection handler, which may not have queued it. */
  final boolean rejected;

  /** How many tasks it stands for; 0 if it only shows the age of a backlog. */
  final int weight;

  /** The count of departures at which the task leaves, if none overtakes it or is removed. */
  long place;

  /** About how many tasks the queue had ever accepted, with this one. */
  long accepted;

  /** Null if the mark goes by its place alone. */
  @Nullable WatchedTask task;

  /** Set by the submitter, which holds no lock. */
  volatile boolean withdrawn;

  /** Set as the mark ends. */
  long waitNanos;

  Mark(long queuedNanos, long place, int weight, boolean rejected) {
    this.queuedNanos = queuedNanos;
    this.place = place;
    this.weight = weight;
    this.rejected = rejected;
  }

  @Override
  public int compareTo(Mark other) {
    return Long.compare(place, other.place);
  }
}
