package dev.pooltune.core.pool;

import dev.pooltune.core.settings.Setting;

/** What the tuning rules and the diagnosis must know about a pool's queue. */
public enum QueueKind {
  /** Ours: its capacity can go up and down. */
  RESIZABLE,
  /** Holds tasks, and its capacity cannot rise above the one that it was made with. */
  FIXED,
  /** Holds no task: each goes straight to a worker, or is refused. */
  HAND_OFF,
  /** Holds tasks until they are due. */
  DELAYED,
  /** Its pool grows to the maximum before anything is queued, as a web server's does. */
  THREADS_FIRST,
  /** Each worker has a queue of its own, so tasks can wait while other workers are idle. */
  PER_WORKER,
  /** The same, and each worker also serves sockets, all of which wait while it is in a task. */
  EVENT_LOOP;

  /** The size that the pool reaches before it lets a task wait, or turns one away. */
  public Setting limitingSize() {
    return this == THREADS_FIRST || this == HAND_OFF
        ? Setting.MAXIMUM_POOL_SIZE
        : Setting.CORE_POOL_SIZE;
  }
}
