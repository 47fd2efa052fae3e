package dev.pooltune.core.stats;

/**
 * What is known of one running or queued task. Only text and numbers, so it holds nothing alive.
 */
public final class TaskInfo {
  /** As the application knows it, like {@code Reports.renderPdf}. Text from the host. */
  public final String name;

  /** Positive at a fixed rate, negative with a fixed delay, and 0 if the task does not repeat. */
  public final long periodNanos;

  /** How long ago this run of a scheduled task fell due; 0 for any other task. */
  public final long sinceDueNanos;

  public TaskInfo(String name, long periodNanos, long sinceDueNanos) {
    this.name = name;
    this.periodNanos = periodNanos;
    this.sinceDueNanos = sinceDueNanos;
  }
}
