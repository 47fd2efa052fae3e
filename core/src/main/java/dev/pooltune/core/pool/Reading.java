package dev.pooltune.core.pool;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.Failure;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one pool at one moment. Immutable. Each field is as {@link Gauges} describes
 * it.
 *
 * <p>It holds the workers' threads, so nothing keeps a reading beyond the tick or the request that
 * it was taken for.
 */
public final class Reading {
  /** When it was taken, by {@link System#nanoTime}. */
  public final long nanos;

  public final String engine;
  public final String queueType;
  public final QueueKind queueKind;
  public final RunState runState;
  public final Settings settings;
  public final int poolSize;
  public final int activeCount;
  public final int engineThreads;
  public final int largestPoolSize;
  public final @Nullable String workerThreadName;
  public final @Nullable List<WorkerSnapshot> workers;
  public final boolean threadPerTask;
  public final long completed;
  public final long rejected;
  public final long failed;
  public final List<Failure> failures;
  public final List<DeadTask> deadTasks;
  public final long[] recentSubmitters;

  /** The tasks that the timed runs so far stand for, or {@link Gauges#UNKNOWN}. */
  public final long timedTasks;

  /** Their summed run times. */
  public final double timedMillis;

  // These two are the pool's own and move on, since a copy at each tick would cost too much.
  // Asking them for a percentile never reaches the host.
  public final @Nullable Timings queueWaits;
  public final @Nullable Timings runTimes;

  // The rest comes from the queue, and is unknown in a reading that was taken without it.
  public final int queueLength;
  public final int backlog;
  public final int largestQueueLength;
  public final int cancelledInQueue;
  public final double oldestQueuedMillis;
  public final @Nullable TaskInfo overdueTask;

  /** Calls the host, and so may throw or block. */
  public Reading(Pool pool, long nowNanos) {
    this(pool, nowNanos, true);
  }

  /** The queue is read last, so that one which is slow does not part the counts from their time. */
  public Reading(Pool pool, long nowNanos, boolean withQueue) {
    nanos = nowNanos;
    queueType = pool.queueType();
    engine = pool.engine();
    queueKind = pool.queueKind();
    runState = pool.runState();
    settings = pool.settings();
    poolSize = pool.poolSize();
    activeCount = pool.activeCount();
    engineThreads = pool.engineThreads();
    largestPoolSize = pool.largestPoolSize();
    workerThreadName = pool.workerThreadName();
    workers = pool.workers();
    threadPerTask = pool.isThreadPerTask();
    completed = pool.completedTaskCount();
    rejected = pool.rejectedTaskCount();
    failed = pool.failedTaskCount();
    failures = pool.failures();
    deadTasks = pool.deadTasks();
    recentSubmitters = pool.recentSubmitters();
    queueWaits = pool.queueWaits();
    runTimes = pool.runTimes();
    timedTasks = runTimes == null ? Gauges.UNKNOWN : runTimes.totalCount();
    timedMillis = runTimes == null ? 0 : runTimes.totalMillis();
    queueLength = withQueue ? pool.queueLength() : Gauges.UNKNOWN;
    backlog = withQueue ? pool.backlog() : Gauges.UNKNOWN;
    largestQueueLength = withQueue ? pool.largestQueueLength() : Gauges.UNKNOWN;
    cancelledInQueue = withQueue ? pool.cancelledInQueue() : 0;
    oldestQueuedMillis = withQueue ? pool.oldestQueuedMillis() : Double.NaN;
    overdueTask = withQueue ? pool.overdueTask() : null;
  }
}
