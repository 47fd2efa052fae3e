package dev.pooltune.core.diagnosis;

import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The share of their tasks' time that workers need a CPU, measured on a few of them.
 *
 * <p>The CPU clock alone reads low on a crowded machine, where a computing thread mostly waits for
 * its turn. So workers that are nearly always found computing count as doing so.
 */
final class CpuShare {
  private static final int WORKERS_WATCHED = 8;
  private static final double NEARLY_ALWAYS = 0.75;

  /** The weight that the past keeps at each tick. */
  private static final double RETAINED = 0.9;

  private Map<Long, Long> cpuNanosByThreadId = new HashMap<>();
  private double cpuSeconds;
  private double clockedSeconds;
  private double looks;
  private double looksComputing;

  /** Takes one tick's measurement. */
  void measure(List<WorkerSnapshot> workers, Interval interval) {
    cpuSeconds *= RETAINED;
    clockedSeconds *= RETAINED;
    looks *= RETAINED;
    looksComputing *= RETAINED;
    double busyShare = Math.min(1, interval.busyWorkers / Math.max(1, interval.poolSize));
    Map<Long, Long> readings = new HashMap<>();
    for (WorkerSnapshot worker : workers.subList(0, Math.min(workers.size(), WORKERS_WATCHED))) {
      Thread thread = worker.thread();
      if (worker.isBusy()) {
        looks++;
        looksComputing += Threads.isComputing(thread) ? 1 : 0;
      }
      long cpuNanos = Threads.cpuNanos(thread);
      if (cpuNanos != Threads.NO_CLOCK) {
        readings.put(thread.getId(), cpuNanos);
        Long before = cpuNanosByThreadId.get(thread.getId());
        if (before != null) {
          cpuSeconds += (cpuNanos - before) / 1e9;
          clockedSeconds += interval.seconds * busyShare;
        }
      }
    }
    cpuNanosByThreadId = readings;
  }

  /** From 0 to 1, or NaN before anything was measured. */
  double value() {
    double computing = looksComputing / looks;
    if (clockedSeconds == 0) {
      return computing;
    }
    double clocked = Math.min(1, cpuSeconds / clockedSeconds);
    return computing >= NEARLY_ALWAYS ? Math.max(clocked, computing) : clocked;
  }
}
