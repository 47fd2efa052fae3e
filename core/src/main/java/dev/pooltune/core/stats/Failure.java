package dev.pooltune.core.stats;

/** One distinct exception of a pool's tasks. Only text is kept, so that it holds nothing alive. */
public final class Failure {
  /** The task's name, as in {@link TaskInfo}. */
  public final String task;

  /** The latest one's class, message and the place where it was thrown. Text from the host. */
  public final String exception;

  public final long count;

  public Failure(String task, String exception, long count) {
    this.task = task;
    this.exception = exception;
    this.count = count;
  }
}
