package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Sampler;
import dev.pooltune.core.profile.Stack;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists a pool's running, queued and failed tasks for an operator. */
public final class TaskListing {
  private static final int QUEUED_TASKS_SCANNED = 10_000;
  private static final int FRAMES_SHOWN = 64;

  private TaskListing() {}

  /** One entry a busy worker, the longest running first: a heading, then a frame a line. */
  static String[] running(Reading reading, RunningTasks tasks, Sampler sampler) {
    if (reading.workers == null) {
      return new String[] {"This " + reading.engine + " pool does not show its running tasks."};
    }
    List<WorkerSnapshot> workers = RunningTasks.busyWorkers(reading);
    workers.sort(Comparator.comparingDouble(worker -> -tasks.millis(worker, reading.nanos)));
    List<@Nullable Stack> stacks =
        sampler.stacksOf(workers.stream().map(WorkerSnapshot::thread).collect(Collectors.toList()));
    String[] entries = new String[workers.size()];
    for (int index = 0; index < entries.length; index++) {
      WorkerSnapshot worker = workers.get(index);
      entries[index] = describe(worker, tasks.millis(worker, reading.nanos), stacks.get(index));
    }
    return entries;
  }

  /**
   * One entry a kind of task, the most frequent first. Walks the host's queue, and so may block.
   */
  public static String[] queued(Gauges pool) {
    List<String> names = pool.queuedTaskClasses(QUEUED_TASKS_SCANNED);
    if (names == null) {
      return new String[] {"This " + pool.engine() + " pool does not show its queued tasks."};
    }
    Map<String, Integer> counts = new TreeMap<>();
    names.forEach(name -> counts.merge(Words.className(name), 1, Integer::sum));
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

  /** One entry a distinct exception, the most frequent first. */
  public static String[] failed(Reading reading) {
    return reading.failures.stream()
        .sorted(Comparator.comparingLong(failure -> -failure.count))
        .map(
            failure ->
                failure.count
                    + (" x " + Words.className(failure.task))
                    + (": " + Words.plain(failure.exception)))
        .toArray(String[]::new);
  }

  private static String describe(WorkerSnapshot worker, double millis, @Nullable Stack stack) {
    TaskInfo task = worker.task();
    StringBuilder text = new StringBuilder(Words.plain(worker.thread().getName()));
    text.append(" (").append(stack == null ? worker.thread().getState() : stack.state);
    text.append(") has run ").append(task == null ? "a task" : Words.className(task.name));
    text.append(Double.isNaN(worker.runningMillis()) ? " for at least " : " for ");
    text.append(Words.duration(millis));
    List<StackTraceElement> frames = stack == null ? Collections.emptyList() : stack.frames;
    for (StackTraceElement frame : frames.subList(0, Math.min(frames.size(), FRAMES_SHOWN))) {
      text.append("\n    at ").append(Words.frame(frame));
    }
    if (frames.size() > FRAMES_SHOWN) {
      text.append("\n    ... ").append(frames.size() - FRAMES_SHOWN).append(" more");
    }
    return text.toString();
  }
}
