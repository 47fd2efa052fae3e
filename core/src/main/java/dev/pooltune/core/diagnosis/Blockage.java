package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds tasks that do not end, at one tick: STUCK and STARVED. */
final class Blockage {
  private static final double SHORTEST_STUCK_MILLIS = 7_000;
  private static final double SHORTEST_STARVED_MILLIS = 6_000;

  /** Sleeps, reads and child processes mostly end by themselves, so they get longer. */
  private static final double SHORTEST_STARVED_ON_IO_MILLIS = 30_000;

  /** How many times the longest task that has finished counts as far longer. */
  static final double FAR_LONGER = 3;

  /** Reading a stack pauses the JVM for a moment. */
  private static final int STACKS_READ = 4;

  private final List<WorkerSnapshot> workers;
  private final double unusualMillis;

  Blockage(List<WorkerSnapshot> workers, double longestFinishedMillis) {
    this.workers = workers;
    unusualMillis = longestFinishedMillis * FAR_LONGER;
  }

  @Nullable Finding stuck(TaskAges ages, long nowNanos) {
    WorkerSnapshot longest = null;
    double longestMillis = 0;
    int stuck = 0;
    for (WorkerSnapshot worker : workers) {
      double millis = worker.isBusy() ? ages.millis(worker, nowNanos) : 0;
      if (millis >= Math.max(SHORTEST_STUCK_MILLIS, unusualMillis) && !ages.isResident(worker)) {
        stuck++;
        if (millis > longestMillis) {
          longest = worker;
          longestMillis = millis;
        }
      }
    }
    if (longest == null) {
      return null;
    }
    String evidence =
        TaskListing.taskName(longest)
            + " has run for "
            + Words.duration(longestMillis)
            + ", far longer than this pool's usual tasks, on "
            + Threads.whereabouts(longest.thread())
            + (stuck > 1 ? " (and " + Words.count(stuck - 1, "other task") + ")" : "");
    return new Finding(
        Code.STUCK, evidence, "See its stack in runningTasks(), and give that call a time limit.");
  }

  @Nullable Finding starved(int backlog, double stalledMillis) {
    if (stalledMillis < Math.max(SHORTEST_STARVED_MILLIS, unusualMillis)
        || !allAreWaiting(stalledMillis >= SHORTEST_STARVED_ON_IO_MILLIS)) {
      return null;
    }
    String stall =
        "the queue of "
            + Words.count(backlog, "task")
            + " has not moved for "
            + Words.duration(stalledMillis);
    if (workers.isEmpty()) {
      return new Finding(
          Code.STARVED,
          stall + ", and the pool has no worker",
          "Check that its thread factory makes threads, then call prestartCoreThreads().");
    }
    return new Finding(
        Code.STARVED,
        stall
            + ", and every worker is waiting, like "
            + Threads.whereabouts(workers.get(0).thread()),
        "See runningTasks(). If they wait for tasks queued in this pool, more threads free them"
            + " for now; the cure is to run those tasks in another pool.");
  }

  private boolean allAreWaiting(boolean ioCounts) {
    int stacksLeft = STACKS_READ;
    for (WorkerSnapshot worker : workers) {
      Thread thread = worker.thread();
      Thread.State state = thread.getState();
      if (!worker.isBusy()) {
        return false;
      } else if (state == Thread.State.RUNNABLE) {
        if (!ioCounts || (stacksLeft-- > 0 && Threads.isComputing(thread))) {
          return false;
        }
      } else if (!ioCounts && stacksLeft-- > 0 && Threads.waitsForTheOutside(thread)) {
        return false;
      }
    }
    return true;
  }
}
