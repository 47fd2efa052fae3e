package dev.pooltune.core.profile;

import org.jspecify.annotations.Nullable;

/** What one worker was seen doing. Only text, so it may be kept. */
public final class Sighting {
  public final Wait wait;

  /** The kind of task, like {@code Reports.renderPdf}. */
  public final String task;

  /** Who held the lock that the worker waited for, where that was seen. */
  public final @Nullable Holder holder;

  Sighting(Stack stack, @Nullable Holder holder) {
    this.wait = KnownWaits.of(stack);
    this.task = stack.taskName();
    this.holder = holder;
  }

  /** The thread that holds a lock, and what it does meanwhile. */
  public static final class Holder {
    public final String thread;
    public final Wait wait;

    Holder(String thread, Wait wait) {
      this.thread = thread;
      this.wait = wait;
    }
  }
}
