package dev.pooltune.core.stats;

/** A repeating task that an exception ended. Only text is kept, so that it holds nothing alive. */
public final class DeadTask {
  private final String taskClass;
  private final String exception;
  private final long diedAtMillis;

  public DeadTask(String taskClass, String exception, long diedAtMillis) {
    this.taskClass = taskClass;
    this.exception = exception;
    this.diedAtMillis = diedAtMillis;
  }

  public String taskClass() {
    return taskClass;
  }

  /** The exception's class, message and the place where it was thrown. Text from the host. */
  public String exception() {
    return exception;
  }

  /** Wall-clock time. */
  public long diedAtMillis() {
    return diedAtMillis;
  }
}
