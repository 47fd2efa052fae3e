package dev.pooltune.core.pool;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.Failure;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be read of a pool. Any method may reach the host's code, and so may throw or block: take
 * a {@link Reading}, and pass that around.
 *
 * <p>Whatever a pool cannot measure is {@link #UNKNOWN}, NaN or null, which the defaults return.
 */
public interface Gauges {
  /** A count that this pool cannot give. */
  int UNKNOWN = -1;

  /** What runs the pool: {@code pooltune}, {@code jdk}, {@code tomcat} and so on. */
  String engine();

  String poolClass();

  String queueType();

  RunState runState();

  int poolSize();

  int activeCount();

  /**
   * How many of the pool's threads run no tasks, since the engine needs them: its selectors, say.
   */
  default int engineThreads() {
    return 0;
  }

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

  /**
   * Whether each task has a virtual thread of its own. Of very many, {@link #workers} lists only a
   * fair sample, and a limit on them can deadlock tasks that wait for each other.
   */
  default boolean isThreadPerTask() {
    return false;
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

  /** The values in force. */
  Settings settings();

  /** Called about once a second on our thread, before the pool is diagnosed. */
  default void tick() {}

  /** The last few distinct exceptions that tasks threw, the latest last. */
  default List<Failure> failures() {
    return Collections.emptyList();
  }

  /** The ids of some threads that have lately submitted a task. */
  default long[] recentSubmitters() {
    return new long[0];
  }

  /** In a scheduled pool, the task that is overdue at the head of the queue, if one is. */
  default @Nullable TaskInfo overdueTask() {
    return null;
  }

  /** About how many of the queued tasks are cancelled futures. A short queue is not looked at. */
  default int cancelledInQueue() {
    return 0;
  }
}
