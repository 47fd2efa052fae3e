package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lists a pool's running and queued tasks for an operator. */
final class TaskListing {
  private static final int QUEUED_TASKS_SCANNED = 10_000;
  private static final int FRAMES_SHOWN = 64;

  private TaskListing() {}

  /** One entry a busy worker, the longest running first: a heading, then a frame a line. */
  static String[] running(Pool pool, TaskAges ages, long nowNanos) {
    List<WorkerSnapshot> workers = pool.workers();
    if (workers == null) {
      return new String[] {"This " + pool.engine() + " pool does not show its running tasks."};
    }
    return workers.stream()
        .filter(WorkerSnapshot::isBusy)
        .sorted(Comparator.comparingDouble(worker -> -ages.millis(worker, nowNanos)))
        .map(worker -> describe(worker, ages.millis(worker, nowNanos)))
        .toArray(String[]::new);
  }

  /** One entry a class, the most frequent first. */
  static String[] queued(Pool pool) {
    List<String> classes = pool.queuedTaskClasses(QUEUED_TASKS_SCANNED);
    if (classes == null) {
      return new String[] {"This " + pool.engine() + " pool does not show its queued tasks."};
    }
    Map<String, Integer> counts = new TreeMap<>();
    classes.forEach(name -> counts.merge(Words.className(name), 1, Integer::sum));
    List<String> lines = new ArrayList<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(count -> lines.add(count.getValue() + " " + count.getKey()));
    int beyondScan = pool.queueLength() - QUEUED_TASKS_SCANNED;
    if (beyondScan > 0) {
      lines.add(beyondScan + " more, behind the first " + QUEUED_TASKS_SCANNED);
    }
    return lines.toArray(new String[0]);
  }

  static String taskName(WorkerSnapshot worker) {
    return worker.task() == null ? "a task" : Words.className(worker.task().name);
  }

  private static String describe(WorkerSnapshot worker, double millis) {
    Thread thread = worker.thread();
    StringBuilder text = new StringBuilder(Words.plain(thread.getName()));
    text.append(" (").append(thread.getState()).append(") has run ").append(taskName(worker));
    text.append(Double.isNaN(worker.runningMillis()) ? " for at least " : " for ");
    text.append(Words.duration(millis));
    StackTraceElement[] stack = Threads.taskStack(thread);
    for (int depth = 0; depth < Math.min(stack.length, FRAMES_SHOWN); depth++) {
      text.append("\n    at ").append(Words.frame(stack[depth]));
    }
    if (stack.length > FRAMES_SHOWN) {
      text.append("\n    ... ").append(stack.length - FRAMES_SHOWN).append(" more");
    }
    return text.toString();
  }
}
