package dev.pooltune.core.history;

/** How long a pool's tasks have lately taken. */
public final class RunTime {
  /** The mean. If no task has finished, the least that it can be. */
  public final double millis;

  /** How many finished tasks the mean rests on. */
  public final double tasks;

  /** Measures the last {@code ticks}. Without timings, the busy time is spread over the tasks. */
  public RunTime(History history, int ticks) {
    tasks = history.sum(ticks, interval -> interval.completed);
    double timedTasks = history.sum(ticks, interval -> interval.timedTasks);
    double busyWorkers = history.mean(ticks, interval -> interval.busyWorkers);
    millis =
        timedTasks > 0
            ? history.sum(ticks, interval -> interval.timedMillis) / timedTasks
            : busyWorkers
                * history.seconds(ticks)
                * 1000
                / Math.max(1, Math.max(tasks, busyWorkers));
  }
}
