package dev.pooltune.core.stats;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A queued task whose wait is being timed. It is held weakly, since a task can leave its queue by
 * routes that we never see. A probe without a task marks a place in the queue, and gives no sample.
 */
final class Probe extends WeakReference<@Nullable Runnable> {
  static final long UNSEEN = -1;

  final long queuedNanos;

  /** How many arrivals it stands for: itself, and neighbours that have no probe. */
  volatile int weight;

  /** The count of departures at which the task should be the one that leaves. */
  final long position;

  /** The task's identity hash, in a queue of unknown order. Elsewhere it is never asked for. */
  final int hash;

  /** The object has come to a queue of unknown order before, and may be in there still. */
  final boolean reused;

  /** The task was given to a rejection handler, and may never have entered the queue. */
  volatile boolean rejected;

  /** The wait when a worker took the task before its position had come, or {@link #UNSEEN}. */
  volatile long earlyWaitNanos = UNSEEN;

  /** Workers have twice taken the object early, so only position can tell its turn. */
  volatile boolean repeated;

  Probe(
      @Nullable Runnable task,
      long queuedNanos,
      int weight,
      long position,
      int hash,
      boolean reused) {
    super(task);
    this.queuedNanos = queuedNanos;
    this.weight = weight;
    this.position = position;
    this.hash = hash;
    this.reused = reused;
  }

  static Probe withoutTask(long queuedNanos, long position) {
    return new Probe(null, queuedNanos, 0, position, 0, true);
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  boolean isFor(Runnable task) {
    return get() == task;
  }

  /** Whether the same object may be queued ahead of it without a probe. */
  boolean isAmbiguous() {
    return reused && (weight != 1 || rejected);
  }

  /** Whether a worker has, as far as can be told, already taken the task. */
  boolean wasTakenEarly() {
    return earlyWaitNanos != UNSEEN && !repeated;
  }
}
