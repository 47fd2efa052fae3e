package dev.pooltune.core.stats;

import org.jspecify.annotations.Nullable;

/** What one worker was doing at one moment. It holds the thread, so do not keep it. */
public final class WorkerSnapshot {
  private final Thread thread;
  private final boolean busy;
  private final long completedTasks;
  private final @Nullable TaskInfo task;
  private final double runningMillis;

  public WorkerSnapshot(
      Thread thread,
      boolean busy,
      long completedTasks,
      @Nullable TaskInfo task,
      double runningMillis) {
    this.thread = thread;
    this.busy = busy;
    this.completedTasks = completedTasks;
    this.task = task;
    this.runningMillis = runningMillis;
  }

  public Thread thread() {
    return thread;
  }

  public boolean isBusy() {
    return busy;
  }

  /** Two snapshots of a busy worker that agree on this count show the same task. */
  public long completedTasks() {
    return completedTasks;
  }

  /** The running task, or null if there is none or it cannot be known. */
  public @Nullable TaskInfo task() {
    return task;
  }

  /** How long the task has run, or NaN if its start was not timed. */
  public double runningMillis() {
    return runningMillis;
  }
}
