package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Reading;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;

/** What other pools may know of a busy one, whose tasks their workers could be waiting for. */
final class Neighbour {
  private static final int SUBMITTERS_KEPT = 64;

  private final Supplier<?> name;

  /** Thread ids, in a ring. Guarded by this. */
  private final long[] submitters = new long[SUBMITTERS_KEPT];

  private int nextSubmitter;
  private volatile long seenNanos;
  private volatile int unfinishedTasks;
  private volatile boolean saturated;
  private volatile boolean working;

  Neighbour(Supplier<?> name) {
    this.name = name;
  }

  synchronized void update(Reading reading, boolean saturated, boolean working) {
    for (long id : reading.recentSubmitters) {
      if (id > 0 && Arrays.stream(submitters).noneMatch(known -> known == id)) {
        submitters[nextSubmitter] = id;
        nextSubmitter = (nextSubmitter + 1) % SUBMITTERS_KEPT;
      }
    }
    this.seenNanos = reading.nanos;
    this.unfinishedTasks = Math.max(0, reading.activeCount) + Math.max(0, reading.backlog);
    this.saturated = saturated;
    this.working = working;
  }

  synchronized boolean gotTasksFrom(Set<Long> threadIds) {
    return Arrays.stream(submitters).anyMatch(threadIds::contains);
  }

  String name() {
    return name.get().toString();
  }

  long seenNanos() {
    return seenNanos;
  }

  int unfinishedTasks() {
    return unfinishedTasks;
  }

  /** Whether tasks have been waiting in its queue for longer than a burst. */
  boolean isSaturated() {
    return saturated;
  }

  /** Whether its tasks finish, or at least make progress. */
  boolean isWorking() {
    return working;
  }
}
