package dev.pooltune.core.diagnosis;

import dev.pooltune.core.history.Baseline;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Sampler;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows each busy worker's task from tick to tick. A worker that is busy at two ticks with the
 * same count of completed tasks is on the same task. It knows threads only by their ids.
 *
 * <p>One thread ticks; any may ask for an age.
 */
final class RunningTasks {
  /** From this age on, a task's progress is followed. */
  private static final double LONG_MILLIS = 2_000;

  /** So that no pool takes the whole budget for stacks. */
  private static final int MOST_LOOKS_AT_ONCE = 2;

  private static final Comparator<Task> BY_THREAD = Comparator.comparingLong(task -> task.threadId);

  private volatile Task[] tasks = {};
  private boolean carriedOver;

  /** How many running tasks each one here stands for, where a reading lists only a sample. */
  private double weight = 1;

  /**
   * Takes in a reading.
   *
   * @param seconds for how long the JVM has run since the last
   * @param baseline hears of the long tasks that have finished
   */
  void advance(Reading reading, double seconds, Sampler sampler, Baseline baseline) {
    List<Task> next = new ArrayList<>();
    int looks = 0;
    for (Task task : tasks) {
      looks += task.progress != null && task.progress.awaitsLook() ? 1 : 0;
    }
    carriedOver = false;
    for (WorkerSnapshot worker : busyWorkers(reading)) {
      Task task = find(worker);
      carriedOver |= task != null;
      double millis = millis(worker, reading.nanos);
      task = task != null ? task : new Task(worker, reading.nanos - (long) (millis * 1e6));
      next.add(task);
      Progress progress = task.progress;
      if (progress != null) {
        progress.advance(worker.thread(), sampler.threads, seconds);
        if (progress.needsLook() && looks++ < MOST_LOOKS_AT_ONCE) {
          progress.look(worker.thread(), sampler);
        }
      } else if (millis >= LONG_MILLIS) {
        task.progress = new Progress(worker.thread(), sampler.threads);
      }
    }
    next.sort(BY_THREAD);
    for (Task task : tasks) {
      if (task.progress != null && !isAmong(next, task)) {
        baseline.taskFinished((reading.nanos - task.sinceNanos) / 1e6, reading.nanos);
      }
    }
    weight = reading.threadPerTask ? (double) reading.activeCount / Math.max(1, next.size()) : 1;
    tasks = next.toArray(new Task[0]);
  }

  private static boolean isAmong(List<Task> sorted, Task task) {
    int index = Collections.binarySearch(sorted, task, BY_THREAD);
    return index >= 0 && sorted.get(index).completedBefore == task.completedBefore;
  }

  static List<WorkerSnapshot> busyWorkers(Reading reading) {
    List<WorkerSnapshot> busy =
        reading.workers == null ? new ArrayList<>() : new ArrayList<>(reading.workers);
    busy.removeIf(worker -> !worker.isBusy());
    return busy;
  }

  /** Whether some task ran all the way from the previous tick to the latest. */
  boolean hasCarriedOver() {
    return carriedOver;
  }

  /** How long a busy worker has run its task. If that was not timed, up to a tick too little. */
  double millis(WorkerSnapshot worker, long nowNanos) {
    if (!Double.isNaN(worker.runningMillis())) {
      return worker.runningMillis();
    }
    Task task = find(worker);
    return task == null ? 0 : Math.max(0, nowNanos - task.sinceNanos) / 1e6;
  }

  /** Null unless the worker's task is a long one. */
  @Nullable Progress progressOf(WorkerSnapshot worker) {
    Task task = find(worker);
    return task == null ? null : task.progress;
  }

  int countOlderThan(double millis, long nowNanos) {
    return count(task -> nowNanos - task.sinceNanos > millis * 1e6);
  }

  int countStalledFor(double seconds) {
    return count(task -> task.progress != null && task.progress.stalledSeconds() >= seconds);
  }

  private int count(Predicate<Task> which) {
    return (int) Math.round(Arrays.stream(tasks).filter(which).count() * weight);
  }

  private @Nullable Task find(WorkerSnapshot worker) {
    Task[] current = tasks;
    int index = Arrays.binarySearch(current, new Task(worker, 0), BY_THREAD);
    return index >= 0 && current[index].completedBefore == worker.completedTasks()
        ? current[index]
        : null;
  }

  private static final class Task {
    final long threadId;
    final long completedBefore;
    final long sinceNanos;
    @Nullable Progress progress;

    Task(WorkerSnapshot worker, long sinceNanos) {
      this.threadId = worker.thread().getId();
      this.completedBefore = worker.completedTasks();
      this.sinceNanos = sinceNanos;
    }
  }
}
