package dev.pooltune.agent.client;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;

/** The numeric columns of the table of pools, from left to right. */
public enum Gauge {
  ACTIVE("Active", "ActiveCount", Formats::count),
  THREADS("Threads", "PoolSize", Formats::count),
  CORE("Core", "CorePoolSize", Formats::limit),
  MAXIMUM("Max", "MaximumPoolSize", Formats::limit),
  QUEUED("Queued", "QueueLength", Formats::count),
  CAPACITY("Capacity", "QueueCapacity", Formats::limit),
  WAIT("Wait p99", "QueueWaitMillisP99", Formats::duration),
  RUN("Run p99", "RunTimeMillisP99", Formats::duration),
  RATE("Tasks/s", "TasksPerSecond", Formats::decimal),
  BUSY("Busy", "Utilization", Formats::percent),
  REJECTED("Rejected", "RejectedTaskCount", Formats::count),
  FAILED("Failed", "FailedTaskCount", Formats::count);

  private final String title;
  private final String attribute;

  @SuppressWarnings("ImmutableEnumChecker") // References to static methods have no state.
  private final DoubleFunction<String> format;

  Gauge(String title, String attribute, DoubleFunction<String> format) {
    this.title = title;
    this.attribute = attribute;
    this.format = format;
  }

  /** What a narrow table does without, the least missed first. */
  public static List<Gauge> dispensable() {
    return Arrays.asList(FAILED, BUSY, CAPACITY, RUN, THREADS, RATE, REJECTED, MAXIMUM, CORE, WAIT);
  }

  public String title() {
    return title;
  }

  public double value(PoolSnapshot pool) {
    return pool.number(attribute);
  }

  public String text(PoolSnapshot pool) {
    return format.apply(value(pool));
  }
}
