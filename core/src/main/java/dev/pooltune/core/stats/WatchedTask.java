package dev.pooltune.core.stats;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A task object that has marks: several, if it was queued many times. Guarded by {@link Marks}. */
final class WatchedTask extends WeakReference<Runnable> {
  final Integer identityHash;
  int marks;

  /** When a worker last took this object; at first, a moment before its first mark. */
  long takenNanos;

  /** Its mark whose place has come before a worker took it. */
  @Nullable Mark overdue;

  WatchedTask(Runnable task, long nowNanos) {
    super(task);
    this.identityHash = System.identityHashCode(task);
    this.takenNanos = nowNanos - 1;
  }

  @SuppressWarnings("ReferenceEquality") // equals() is the host's code.
  boolean is(@Nullable Runnable task) {
    return task != null && get() == task;
  }
}
