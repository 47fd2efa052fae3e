package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A fixed-rate task takes longer than its period, and so starts ever later. That is SATURATED if it
 * leaves no worker idle, and otherwise LATE.
 */
final class Overrun implements Rule {
  /** How many runs in a row must each start later than the one before. */
  private static final int RISES = 3;

  /** One run reads equally late at each tick, but for the time between two looks at the clock. */
  private static final double SAME_RUN_MILLIS = 10;

  private static final double LEAST_LATE_MILLIS = 1_000;

  /** A task that is this late runs without a break, so one that is not seen has caught up. */
  private static final int TICKS_UNSEEN = 3;

  private final Map<String, Track> tracks = new HashMap<>();

  @Override
  public void find(Situation now, List<Finding> findings) {
    tracks.values().removeIf(track -> ++track.ticksUnseen > TICKS_UNSEEN);
    for (WorkerSnapshot worker : RunningTasks.busyWorkers(now.reading)) {
      TaskInfo task = worker.task();
      if (task != null && task.periodNanos > 0 && !Double.isNaN(worker.runningMillis())) {
        // Different tasks can have one name, but rarely one period as well.
        tracks
            .computeIfAbsent(task.name + task.periodNanos, key -> new Track(task))
            .see(task, worker.runningMillis(), now.reading.backlog == 0);
      }
    }
    tracks.values().stream()
        .filter(Track::overruns)
        .max(Comparator.comparingDouble(track -> track.lateMillis))
        .ifPresent(track -> findings.add(describe(now, track)));
  }

  private static Finding describe(Situation now, Track track) {
    int workers = now.reading.poolSize;
    Advice advice = new Advice(workers, Phrase.CURE_OVERRUN.of());
    if (now.backlog.standingTicks() > 1) {
      Advice grow = now.adviser.grow(now.reading, workers + 1);
      advice =
          new Advice(
              grow.size,
              Phrase.CURE_OVERRUN.of(),
              Phrase.OTHERS_WAIT_BEHIND.of(),
              grow.statements.get(0));
    }
    return new Finding(
        now.backlog.allAreBusy() ? Code.SATURATED : Code.LATE,
        Phrase.OVERRUNS.of(track.name, track.periodMillis, track.lateMillis),
        Collections.emptyList(),
        advice);
  }

  private static final class Track {
    final String name;
    final double periodMillis;
    double lateMillis;
    int ticksUnseen;
    private int rises;

    /** Whether the task was seen to be late by its own doing, and not for want of a worker. */
    private boolean ownFault;

    Track(TaskInfo task) {
      name = task.name;
      periodMillis = task.periodNanos / 1e6;
    }

    void see(TaskInfo task, double runningMillis, boolean nothingWaits) {
      double late = task.sinceDueNanos / 1e6 - runningMillis;
      if (ticksUnseen == 0 && late < lateMillis) {
        return;
      } else if (late < lateMillis - SAME_RUN_MILLIS) {
        rises = 0;
        ownFault = false;
      } else if (late > lateMillis + SAME_RUN_MILLIS) {
        rises++;
      }
      ownFault |= runningMillis > periodMillis || (nothingWaits && rises >= RISES);
      lateMillis = late;
      ticksUnseen = 0;
    }

    boolean overruns() {
      return ownFault && rises >= RISES && lateMillis >= LEAST_LATE_MILLIS;
    }
  }
}
