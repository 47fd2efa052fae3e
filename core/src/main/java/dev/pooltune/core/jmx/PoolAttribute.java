package dev.pooltune.core.jmx;

import dev.pooltune.core.stats.Timings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/**
 * The listed attributes of a pool's MBean, but for its settings. Each constant is spelled as JMX
 * clients see it.
 */
enum PoolAttribute {
  RunState(
      String.class,
      "RUNNING, SHUTDOWN, STOP, TIDYING or TERMINATED.",
      r -> r.reading().runState.name()),
  RunStateCode(
      int.class,
      "The run state as a number, from 0 (RUNNING) to 4 (TERMINATED).",
      r -> r.reading().runState.code()),
  PoolSize(int.class, "The threads that the pool has now.", r -> r.reading().poolSize),
  ActiveCount(int.class, "The threads that are running a task now.", r -> r.reading().activeCount),
  LargestPoolSize(
      int.class,
      "The most threads that the pool has had; -1 if unknown.",
      r -> r.reading().largestPoolSize),
  QueueLength(int.class, "The tasks in the queue now.", r -> r.reading().queueLength, Needs.QUEUE),
  LargestQueueLength(
      int.class,
      "The longest that the queue has been seen.",
      r -> r.monitor().largestQueueLength(r.reading()),
      Needs.QUEUE),
  CompletedTaskCount(
      long.class,
      "The tasks that have ended, well or not; -1 if unknown.",
      r -> r.reading().completed),
  RejectedTaskCount(
      long.class,
      "The tasks given to the rejection policy; -1 if unknown.",
      r -> r.reading().rejected),
  FailedTaskCount(
      long.class,
      "The tasks that threw, also inside the JDK's futures; -1 if unknown.",
      r -> r.reading().failed),
  QueueType(String.class, "The queue's class.", r -> r.reading().queueType),
  PoolClass(String.class, "The executor's class.", r -> r.pool.view().poolClass()),
  CreationSite(
      String.class,
      "The code that made the pool; unknown if it was found later.",
      r -> r.pool.entry().origin().site()),
  ThreadNamePattern(
      String.class,
      "The names of the pool's threads, with * for their number.",
      r -> r.pool.entry().origin().threadPattern(r.reading().workerThreadName)),
  Engine(
      String.class,
      "What runs the pool: pooltune, jdk, virtual, or a library, like tomcat or netty.",
      r -> r.pool.view().engine()),
  Overrides(
      String.class,
      "Each overridden value, with its source and the application's own.",
      r -> linesOrNone(r.pool.describeOverrides())),
  QueueWaitMillisP50(
      double.class,
      "The median wait in the queue." + Notes.RECENT,
      r -> percentile(r.reading().queueWaits, 50)),
  QueueWaitMillisP99(
      double.class,
      "The wait that 99% of tasks stayed within." + Notes.RECENT,
      r -> percentile(r.reading().queueWaits, 99)),
  QueueWaitMillisMax(
      double.class,
      "The longest sampled wait in the queue." + Notes.RECENT,
      r -> percentile(r.reading().queueWaits, 100)),
  RunTimeMillisP50(
      double.class,
      "The median run time of a task." + Notes.RECENT,
      r -> percentile(r.reading().runTimes, 50)),
  RunTimeMillisP99(
      double.class,
      "The run time that 99% of tasks stayed within." + Notes.RECENT,
      r -> percentile(r.reading().runTimes, 99)),
  RunTimeMillisMax(
      double.class,
      "The longest sampled run time." + Notes.RECENT,
      r -> percentile(r.reading().runTimes, 100)),
  TasksPerSecond(
      double.class,
      "The rate at which tasks end." + Notes.RECENT,
      r -> r.monitor().tasksPerSecond(r.reading())),
  Utilization(
      double.class,
      "How busy the pool's threads are, from 0 to 1." + Notes.RECENT,
      r -> r.monitor().utilization(r.reading())),
  OldestQueuedMillis(
      double.class,
      "How long the oldest queued task has waited; NaN if unknown.",
      r -> r.monitor().oldestQueuedMillis(r.reading()),
      Needs.QUEUE),
  LongestRunningTaskMillis(
      double.class,
      "How long the oldest running task has run; NaN if unknown.",
      r -> r.monitor().longestRunningTaskMillis(r.reading())),
  Diagnosis(
      String.class,
      "OK, or a line for each finding: code, evidence, cause and what to change.",
      r -> r.monitor().diagnosis()),
  Bottleneck(
      String.class,
      "Where the workers' time goes, while the pool is in trouble or being profiled.",
      r -> r.monitor().bottleneck()),
  WaitsOn(
      String.class,
      "The pool whose tasks the sampled workers wait for; empty if there is none.",
      r -> r.monitor().waitsOn()),
  LastResize(
      String.class,
      "Whether throughput followed the last change of size of a pool at work.",
      r -> r.monitor().lastResize()),
  FindingCodes(
      TabularData.class,
      "A row for each code in the diagnosis, with its number of findings.",
      r -> FindingTable.of(r.monitor().findings())),
  Healthy(boolean.class, "Whether the diagnosis is OK.", r -> r.monitor().healthy()),
  SuggestedPoolSize(
      int.class,
      "The threads that the recent load calls for and can use; -1 if unknown.",
      r -> r.monitor().suggestedPoolSize());

  private static final MathContext SIX_DIGITS = new MathContext(6);
  private static final Map<String, PoolAttribute> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(Enum::name, Function.identity()));

  private final Class<?> type;
  private final String description;
  private final Needs needs;

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final Function<PoolRequest, Object> value;

  /**
   * The queue's gauges are read only on request, since it may be the host's, and slow or locked.
   */
  private enum Needs {
    QUEUE,
    NO_QUEUE
  }

  PoolAttribute(Class<?> type, String description, Function<PoolRequest, Object> value) {
    this(type, description, value, Needs.NO_QUEUE);
  }

  PoolAttribute(
      Class<?> type, String description, Function<PoolRequest, Object> value, Needs needs) {
    this.type = type;
    this.description = description;
    this.value = value;
    this.needs = needs;
  }

  static @Nullable PoolAttribute named(String name) {
    return BY_NAME.get(name);
  }

  static boolean needsQueue(String name) {
    PoolAttribute attribute = named(name);
    return attribute != null && attribute.needs == Needs.QUEUE;
  }

  Class<?> type() {
    return type;
  }

  String description() {
    return description;
  }

  Object read(PoolRequest request) {
    Object exact = value.apply(request);
    // JConsole shows every digit of a double.
    return exact instanceof Double && Double.isFinite((Double) exact)
        ? BigDecimal.valueOf((Double) exact).round(SIX_DIGITS).doubleValue()
        : exact;
  }

  private static String linesOrNone(List<String> lines) {
    return lines.isEmpty() ? "none" : String.join("\n", lines);
  }

  private static double percentile(@Nullable Timings timings, double percentile) {
    return timings == null ? Double.NaN : timings.percentileMillis(percentile);
  }

  private static final class Notes {
    static final String RECENT = " Over about the last minute; NaN if not measured.";
  }
}
