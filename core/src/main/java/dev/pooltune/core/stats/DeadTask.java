package dev.pooltune.core.stats;

/** A repeating task that an exception ended. Only text is kept, so that it holds nothing alive. */
public final class DeadTask {
  public final String taskClass;

  /** The exception's class, message and the place where it was thrown. Text from the host. */
  public final String exception;

  /** Wall-clock time. */
  public final long diedAtMillis;

  public DeadTask(String taskClass, String exception, long diedAtMillis) {
    this.taskClass = taskClass;
    this.exception = exception;
    this.diedAtMillis = diedAtMillis;
  }
}
