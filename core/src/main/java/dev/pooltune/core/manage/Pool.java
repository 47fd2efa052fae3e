package dev.pooltune.core.manage;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One view of a pool, whatever runs it. It holds no rule: it reads, and does what it is told.
 *
 * <p>Whatever a pool cannot measure is {@link #UNKNOWN}, NaN or null, which the defaults return.
 * Any method may reach the host's code, and so may throw.
 */
public interface Pool {
  /** A count that this pool cannot give. */
  int UNKNOWN = -1;

  /** What runs the pool: {@code pooltune}, {@code jdk}, {@code tomcat} and so on. */
  String engine();

  String poolClass();

  String queueType();

  QueueKind queueKind();

  RunState runState();

  int poolSize();

  int activeCount();

  int queueLength();

  /** The queued tasks that could run now: all of them, except in a scheduled pool. */
  default int backlog() {
    return queueLength();
  }

  default int largestPoolSize() {
    return UNKNOWN;
  }

  default int largestQueueLength() {
    return UNKNOWN;
  }

  default long completedTaskCount() {
    return UNKNOWN;
  }

  default long rejectedTaskCount() {
    return UNKNOWN;
  }

  default long failedTaskCount() {
    return UNKNOWN;
  }

  default @Nullable Timings queueWaits() {
    return null;
  }

  default @Nullable Timings runTimes() {
    return null;
  }

  /** How long the oldest task of the backlog has waited, at least; 0 without a backlog. */
  default double oldestQueuedMillis() {
    return Double.NaN;
  }

  /** The name of some worker's thread, past or present; null before there has been one. */
  default @Nullable String workerThreadName() {
    return null;
  }

  default @Nullable List<WorkerSnapshot> workers() {
    return null;
  }

  /** The class names of the first {@code limit} queued tasks. */
  default @Nullable List<String> queuedTaskClasses(int limit) {
    return null;
  }

  /** The last few repeating tasks that an exception ended, oldest first. */
  default List<DeadTask> deadTasks() {
    return Collections.emptyList();
  }

  /** Whether all that can be read, but for the queue, is read without a lock of the host's. */
  default boolean blocksOnlyInItsQueue() {
    return false;
  }

  /** The values in force. Never blocks, so it may be called under a lock. */
  Settings settings();

  /** Why this pool can never change a setting, as a sentence; null if it can. */
  @Nullable String whyFixed(Setting setting);

  /** Why this pool's own setters would refuse these values, with the remedy. Never blocks. */
  default @Nullable String whyRefused(Settings wanted) {
    return null;
  }

  /** Whether the queue's capacity can rise above the one that the application gave it. */
  default boolean queueCanGrow() {
    return queueKind() == QueueKind.RESIZABLE;
  }

  /** Called about once a second on our thread, before the pool is diagnosed. */
  default void tick() {}

  /**
   * Whether each of the application's setter calls is reported to the tuning. If not, the tuning
   * learns of them by finding {@link #settings} changed.
   */
  default boolean reportsApplicationSetters() {
    return false;
  }

  /**
   * First half of a change: takes the values. Called under the tuning's lock, so it must not block,
   * start a thread or run the host's code. A view that has only the host's setters remembers the
   * values here and calls those in {@link #react}.
   */
  void store(Settings settings);

  /**
   * Second half of a change: starts and wakes workers to suit what was stored. Called with no lock
   * held, on a thread with the traits of {@link #submitter}.
   */
  void react(Settings before);

  /** The traits of the application's threads that start this pool's workers. */
  ThreadTraits submitter();

  /** Starts all missing core workers, and returns how many. Called like {@link #react}. */
  default int prestartCoreThreads() {
    throw new UnsupportedOperationException("A " + engine() + " pool cannot prestart threads.");
  }

  /** Removes cancelled futures from the queue. Called like {@link #react}. */
  default void purge() {
    throw new UnsupportedOperationException("A " + engine() + " pool cannot purge its queue.");
  }
}
