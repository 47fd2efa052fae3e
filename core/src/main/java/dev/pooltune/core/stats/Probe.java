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

  /** The wait when a worker took the task before its position had come, or {@link #UNSEEN}. */
  volatile long earlyWaitNanos = UNSEEN;

  /** Workers take the object, and it is queued many times: only position can tell its turn. */
  volatile boolean repeated;

  Probe(@Nullable Runnable task, long queuedNanos, int weight, long position) {
    super(task);
    this.queuedNanos = queuedNanos;
    this.weight = weight;
    this.position = position;
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  boolean isFor(Runnable task) {
    return get() == task;
  }

  /** Whether a worker has, as far as can be told, already taken the task. */
  boolean wasTakenEarly() {
    return earlyWaitNanos != UNSEEN && !repeated;
  }
}
