package dev.pooltune.core.stats;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A queued task whose wait is being timed. It is held weakly, since a task can leave its queue by
 * routes that we never see. A probe without a task marks a place in the queue, and gives no sample.
 * Its fields are chosen to fit 64 bytes.
 */
final class Probe extends WeakReference<@Nullable Runnable> {
  static final float UNSEEN = -1;

  /** How far racing submitters and workers may move a task from its position in a FIFO queue. */
  private static final int POSITION_SLACK = 256;

  private static final int ON_ITS_WAY = Integer.MAX_VALUE;

  final long queuedNanos;

  /** How many arrivals it stands for: itself, and neighbours that have no probe. */
  volatile int weight;

  /** The count of departures at which the task should be the one that leaves. */
  final long position;

  /** How many more may leave first. Unlimited until the task is in the queue. */
  private volatile int slack = ON_ITS_WAY;

  /** The task's identity hash, in a queue of unknown order. Elsewhere it is never asked for. */
  final int hash;

  /** The same object may be ahead of it in a queue of unknown order. */
  private final boolean hasCopies;

  /** The task was given to a rejection handler, and may never have entered the queue. */
  final boolean rejected;

  /** The wait when a worker took the task before its position had come, or {@link #UNSEEN}. */
  volatile float earlyWaitNanos = UNSEEN;

  /** Workers have twice taken the object early from a FIFO queue. */
  volatile boolean repeated;

  Probe(
      @Nullable Runnable task,
      long queuedNanos,
      int weight,
      long position,
      int hash,
      boolean hasCopies,
      boolean rejected) {
    super(task);
    this.queuedNanos = queuedNanos;
    this.weight = weight;
    this.position = position;
    this.hash = hash;
    this.hasCopies = hasCopies;
    this.rejected = rejected;
  }

  static Probe withoutTask(long queuedNanos, long position) {
    Probe mark =
        new Probe(null, queuedNanos, 0, position, 0, /* hasCopies= */ true, /* rejected= */ false);
    mark.enteredBy(position);
    return mark;
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  boolean isFor(Runnable task) {
    return get() == task;
  }

  /** The task is in the queue, at no later position than this. */
  void enteredBy(long lastPosition) {
    slack = (int) Math.min(ON_ITS_WAY - 1, Math.max(0, lastPosition - position) + POSITION_SLACK);
  }

  boolean hasEntered() {
    return slack != ON_ITS_WAY;
  }

  /** Whether its task would have left by now, in a queue that keeps its order. */
  boolean isOverdue(long departed) {
    return departed - position > slack;
  }

  /** Whether the same object is queued ahead of it unseen, so that only position tells its turn. */
  boolean isAmbiguous() {
    return repeated || (hasCopies && (weight != 1 || rejected));
  }

  /** Whether a worker has, as far as can be told, already taken the task. */
  boolean wasTakenEarly() {
    return earlyWaitNanos != UNSEEN && !repeated;
  }
}
