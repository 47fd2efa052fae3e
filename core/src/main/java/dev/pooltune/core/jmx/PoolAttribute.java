package dev.pooltune.core.jmx;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.stats.Timings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The listed attributes of a pool's MBean, but for its settings. Each constant is spelled as JMX
 * clients see it.
 */
enum PoolAttribute {
  RunState(String.class, "RUNNING, SHUTDOWN, STOP, TIDYING or TERMINATED."),
  RunStateCode(int.class, "The run state as a number, from 0 (RUNNING) to 4 (TERMINATED)."),
  PoolSize(int.class, "The threads that the pool has now."),
  ActiveCount(int.class, "The threads that are running a task now."),
  LargestPoolSize(int.class, "The most threads that the pool has had; -1 if unknown."),
  QueueLength(int.class, "The tasks in the queue now."),
  LargestQueueLength(int.class, "The longest that the queue has been seen."),
  CompletedTaskCount(long.class, "The tasks that have ended, well or not; -1 if unknown."),
  RejectedTaskCount(long.class, "The tasks given to the rejection policy; -1 if unknown."),
  FailedTaskCount(
      long.class, "The tasks that threw, also inside the JDK's futures; -1 if unknown."),
  QueueType(String.class, "The queue's class."),
  PoolClass(String.class, "The executor's class."),
  CreationSite(String.class, "The code that made the pool; unknown if it was found later."),
  ThreadNamePattern(String.class, "The names of the pool's threads, with * for their number."),
  Engine(String.class, "What runs the pool: pooltune, jdk, tomcat, jetty, jboss or forkjoin."),
  Overrides(String.class, "Each overridden value, with its source and the application's own."),
  QueueWaitMillisP50(double.class, "The median wait in the queue." + Notes.RECENT),
  QueueWaitMillisP99(double.class, "The wait that 99% of tasks stayed within." + Notes.RECENT),
  QueueWaitMillisMax(double.class, "The longest sampled wait in the queue." + Notes.RECENT),
  RunTimeMillisP50(double.class, "The median run time of a task." + Notes.RECENT),
  RunTimeMillisP99(double.class, "The run time that 99% of tasks stayed within." + Notes.RECENT),
  RunTimeMillisMax(double.class, "The longest sampled run time." + Notes.RECENT),
  TasksPerSecond(double.class, "The rate at which tasks end." + Notes.RECENT),
  Utilization(double.class, "How busy the pool's threads are, from 0 to 1." + Notes.RECENT),
  OldestQueuedMillis(double.class, "How long the oldest queued task has waited; NaN if unknown."),
  LongestRunningTaskMillis(
      double.class, "How long the oldest running task has run; NaN if unknown."),
  Diagnosis(String.class, "OK, or a line for each finding: code, evidence and what to change."),
  Healthy(boolean.class, "Whether the diagnosis is OK."),
  SuggestedPoolSize(
      int.class, "The threads that the recent load calls for, given the CPUs; -1 if unknown.");

  private static final MathContext SIX_DIGITS = new MathContext(6);

  private final Class<?> type;
  private final String description;

  PoolAttribute(Class<?> type, String description) {
    this.type = type;
    this.description = description;
  }

  static @Nullable PoolAttribute named(String name) {
    for (PoolAttribute attribute : values()) {
      if (attribute.name().equals(name)) {
        return attribute;
      }
    }
    return null;
  }

  Class<?> type() {
    return type;
  }

  String description() {
    return description;
  }

  /** Whether reading it stays clear of the host's locks and code. */
  private boolean neverBlocks(Pool view) {
    if (view.blocksOnlyInItsQueue()) {
      return this != QueueLength && this != LargestQueueLength && this != OldestQueuedMillis;
    }
    return this == CreationSite
        || this == PoolClass
        || this == Engine
        || this == Overrides
        || this == Diagnosis
        || this == Healthy;
  }

  Object read(ManagedPool pool) {
    if (!neverBlocks(pool.view())) {
      pool.refuseIfBlocking();
    }
    Object value = exactValue(pool);
    // JConsole shows every digit of a double.
    return value instanceof Double && Double.isFinite((Double) value)
        ? BigDecimal.valueOf((Double) value).round(SIX_DIGITS).doubleValue()
        : value;
  }

  private Object exactValue(ManagedPool pool) {
    Pool view = pool.view();
    switch (this) {
      case RunState:
        return view.runState().name();
      case RunStateCode:
        return view.runState().code();
      case PoolSize:
        return view.poolSize();
      case ActiveCount:
        return view.activeCount();
      case LargestPoolSize:
        return view.largestPoolSize();
      case QueueLength:
        return view.queueLength();
      case LargestQueueLength:
        return pool.monitor().largestQueueLength();
      case CompletedTaskCount:
        return view.completedTaskCount();
      case RejectedTaskCount:
        return view.rejectedTaskCount();
      case FailedTaskCount:
        return view.failedTaskCount();
      case QueueType:
        return view.queueType();
      case PoolClass:
        return view.poolClass();
      case CreationSite:
        return pool.entry().origin().site();
      case ThreadNamePattern:
        return pool.threadNamePattern();
      case Engine:
        return view.engine();
      case Overrides:
        List<String> overrides = pool.describeOverrides();
        return overrides.isEmpty() ? "none" : String.join("\n", overrides);
      case QueueWaitMillisP50:
        return percentile(view.queueWaits(), 50);
      case QueueWaitMillisP99:
        return percentile(view.queueWaits(), 99);
      case QueueWaitMillisMax:
        return percentile(view.queueWaits(), 100);
      case RunTimeMillisP50:
        return percentile(view.runTimes(), 50);
      case RunTimeMillisP99:
        return percentile(view.runTimes(), 99);
      case RunTimeMillisMax:
        return percentile(view.runTimes(), 100);
      case TasksPerSecond:
        return pool.monitor().tasksPerSecond();
      case Utilization:
        return pool.monitor().utilization();
      case OldestQueuedMillis:
        return pool.monitor().oldestQueuedMillis();
      case LongestRunningTaskMillis:
        return pool.monitor().longestRunningTaskMillis();
      case Diagnosis:
        return pool.monitor().diagnosis();
      case Healthy:
        return pool.monitor().healthy();
      case SuggestedPoolSize:
        return pool.monitor().suggestedPoolSize();
      default:
        throw new AssertionError(this);
    }
  }

  private static double percentile(@Nullable Timings timings, double percentile) {
    return timings == null ? Double.NaN : timings.percentileMillis(percentile);
  }

  private static final class Notes {
    static final String RECENT = " Over about the last minute; NaN if not measured.";
  }
}
