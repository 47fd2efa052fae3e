package dev.pooltune.core.diagnosis;

import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Since when each busy worker has been on its task, also where the start was not timed. A worker
 * that is busy at two ticks with the same count of completed tasks is on the same task.
 *
 * <p>Immutable, and 24 bytes a busy worker. It knows threads only by their ids.
 */
final class TaskAges {
  static final TaskAges NONE = new TaskAges(0);

  private static final double NANOS_PER_MILLI = 1e6;

  /** A task that came after so many that have all finished is not one that the pool began with. */
  private static final int TASKS_BEFORE_A_LATECOMER = 20;

  /** For how long a resident is on trial. A later change of the core size must not unseat it. */
  private static final long TRIAL_NANOS = 5_000_000_000L;

  private static final Comparator<WorkerSnapshot> BY_THREAD_ID =
      Comparator.comparingLong(worker -> worker.thread().getId());

  /** Ascending. The other arrays are in the same order. */
  private final long[] threadIds;

  private final long[] completedTasks;
  private final long[] sinceNanos;
  private final BitSet residents = new BitSet();
  private final BitSet carriedOver = new BitSet();

  private TaskAges(int size) {
    threadIds = new long[size];
    completedTasks = new long[size];
    sinceNanos = new long[size];
  }

  /**
   * The ages one tick later.
   *
   * @param poolIsNew whether the pool had hardly finished a task by the last tick
   * @param startedInOrder whether each worker was started for a task, in the order of the tasks
   */
  TaskAges next(
      List<WorkerSnapshot> workers, boolean poolIsNew, boolean startedInOrder, long nowNanos) {
    List<WorkerSnapshot> busy = new ArrayList<>(workers);
    busy.removeIf(worker -> !worker.isBusy());
    busy.sort(BY_THREAD_ID);
    TaskAges next = new TaskAges(busy.size());
    for (int index = 0; index < busy.size(); index++) {
      WorkerSnapshot worker = busy.get(index);
      boolean known = indexOf(worker) >= 0;
      next.threadIds[index] = worker.thread().getId();
      next.completedTasks[index] = worker.completedTasks();
      next.sinceNanos[index] = nowNanos - (long) (millis(worker, nowNanos) * NANOS_PER_MILLI);
      next.carriedOver.set(index, known);
      next.residents.set(
          index, known ? isResident(worker) : poolIsNew && worker.completedTasks() == 0);
    }
    if (startedInOrder && !next.residents.isEmpty()) {
      next.dismissLatecomers(workers, nowNanos);
    }
    return next;
  }

  /** A tick cannot see the order of the tasks before it, but the ids of their threads keep it. */
  private void dismissLatecomers(List<WorkerSnapshot> workers, long nowNanos) {
    List<WorkerSnapshot> inOrder = new ArrayList<>(workers);
    inOrder.sort(BY_THREAD_ID);
    int finishedSinceResident = 0;
    for (WorkerSnapshot worker : inOrder) {
      if (worker.completedTasks() > 0) {
        finishedSinceResident++;
      } else if (isResident(worker)) {
        int index = indexOf(worker);
        if (finishedSinceResident >= TASKS_BEFORE_A_LATECOMER
            && nowNanos - sinceNanos[index] < TRIAL_NANOS) {
          residents.clear(index);
        } else {
          finishedSinceResident = 0;
        }
      }
    }
  }

  /** How long a busy worker has run its task. If that was not timed, up to a tick too little. */
  double millis(WorkerSnapshot worker, long nowNanos) {
    if (!Double.isNaN(worker.runningMillis())) {
      return worker.runningMillis();
    }
    int index = indexOf(worker);
    return index < 0 ? 0 : Math.max(0, nowNanos - sinceNanos[index]) / NANOS_PER_MILLI;
  }

  /**
   * Whether the task is its worker's first and has been there since the pool was new, as an accept
   * loop or a consumer is. Such a task is taken to be meant to run for ever.
   */
  boolean isResident(WorkerSnapshot worker) {
    int index = indexOf(worker);
    return index >= 0 && residents.get(index);
  }

  /** How long each task that is not resident has run, ascending. */
  double[] ofPassingTasks(long nowNanos) {
    return IntStream.range(0, sinceNanos.length)
        .filter(index -> !residents.get(index))
        .mapToDouble(index -> (nowNanos - sinceNanos[index]) / NANOS_PER_MILLI)
        .sorted()
        .toArray();
  }

  int countOlderThan(double millis, long nowNanos) {
    return (int)
        Arrays.stream(sinceNanos)
            .filter(since -> nowNanos - since > millis * NANOS_PER_MILLI)
            .count();
  }

  /** Whether some task ran all the way from the previous tick to this one. */
  boolean hasLongTask() {
    return !carriedOver.isEmpty();
  }

  /** The longest that a long task can have taken which was running here and is gone in next. */
  double longestFinishedMillis(TaskAges next, long nowNanos) {
    long longest = 0;
    for (int index = 0; index < threadIds.length; index++) {
      if (carriedOver.get(index) && next.indexOf(threadIds[index], completedTasks[index]) < 0) {
        longest = Math.max(longest, nowNanos - sinceNanos[index]);
      }
    }
    return longest / NANOS_PER_MILLI;
  }

  private int indexOf(WorkerSnapshot worker) {
    return indexOf(worker.thread().getId(), worker.completedTasks());
  }

  private int indexOf(long threadId, long completed) {
    int index = Arrays.binarySearch(threadIds, threadId);
    return index >= 0 && completedTasks[index] == completed ? index : -1;
  }
}
