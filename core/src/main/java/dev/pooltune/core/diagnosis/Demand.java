package dev.pooltune.core.diagnosis;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The work that a pool has lately been asked to do. */
final class Demand {
  private static final double TARGET_UTILIZATION = 0.8;
  private static final double SECONDS_TO_CLEAR_BACKLOG = 15;

  /** A backlog is level if it changes by less than this share of the tasks that are done. */
  private static final double LEVEL = 0.05;

  /** The same for a scheduled pool, whose few tasks make the counts coarse. */
  private static final double ROUGHLY_LEVEL = 0.2;

  /** How many times the wait behind the backlog a task must be late to owe further runs. */
  private static final double BEHIND_SCHEDULE = 1.5;

  final double tasksPerSecond;
  final double completedPerSecond;
  final double growthPerSecond;
  final int backlog;

  /**
   * Whether the pool's size changed under the backlog, so that the growth is partly of the past.
   */
  final boolean resized;

  private final double tasksOwed;
  private final boolean ofRepeatingTasks;
  private final boolean ofWaitingCallers;

  /**
   * Measures the last {@code ticks}, or whole periods if the load comes in bursts.
   *
   * @param lateness of a scheduled pool
   */
  Demand(History history, int ticks, @Nullable Bursts bursts, @Nullable Lateness lateness) {
    completedPerSecond = history.perSecond(ticks, interval -> interval.completed);
    growthPerSecond =
        perSecond(history, ticks, bursts, interval -> interval.backlog - interval.backlogBefore);
    backlog = bursts == null ? history.ago(0).backlog : bursts.backlog();
    double arrivals = perSecond(history, ticks, bursts, interval -> interval.arrived);
    double due = lateness == null ? Double.NaN : lateness.tasksDuePerSecond();
    double lateSeconds = lateness == null ? 0 : lateness.millis() / 1000;
    // Repeating tasks fill the backlog at once, and then add nothing to it.
    double latestGrowth =
        history.perSecond(Overload.WINDOW, interval -> interval.backlog - interval.backlogBefore);
    ofRepeatingTasks =
        due > 0 && bursts == null && latestGrowth < completedPerSecond * ROUGHLY_LEVEL;
    tasksPerSecond = ofRepeatingTasks ? due : arrivals;
    boolean behind =
        ofRepeatingTasks && lateSeconds * completedPerSecond > backlog * BEHIND_SCHEDULE;
    tasksOwed = behind ? lateSeconds * due : backlog;
    // A backlog that grew until a resize, and has fallen since, only seems level.
    Interval start = history.ago(Math.min(ticks, history.size() - 1));
    resized = start.backlog > 0 && start.poolSize != history.ago(0).poolSize;
    ofWaitingCallers =
        backlog > 0
            && !behind
            && !resized
            && Math.abs(arrivals - completedPerSecond) < completedPerSecond * LEVEL;
  }

  /** The workers that do as much as the pool was given or has done, with room to spare. */
  double workersToKeepUp(RunTime runTime) {
    return workersFor(Math.max(tasksPerSecond, completedPerSecond), runTime);
  }

  /** The workers that keep up and also clear the backlog, where {@code workers} do not. */
  double workersToCatchUp(RunTime runTime, int workers) {
    double forBacklog = tasksOwed * Math.min(1, runTime.millis / 1000 / SECONDS_TO_CLEAR_BACKLOG);
    double needed = workersFor(tasksPerSecond, runTime) + forBacklog;
    // A size that takes up to twice as long will do, or chance would unsettle one just applied.
    if (needed - forBacklog / 2 <= workers) {
      needed = Math.min(needed, workers);
    }
    // Callers that wait for their answers arrive only as fast as they are served, so a level
    // backlog hides demand: each task in it could use a worker. Repeating tasks that leave workers
    // to spare merely fall due together.
    if (ofWaitingCallers && (!ofRepeatingTasks || needed > workers)) {
      needed = Math.max(needed, workers + Math.min(backlog, workers));
    }
    // A repeating task runs on one worker at a time.
    return ofRepeatingTasks ? Math.min(needed, (double) workers + backlog) : needed;
  }

  private static double workersFor(double tasksPerSecond, RunTime runTime) {
    return tasksPerSecond * runTime.millis / 1000 / TARGET_UTILIZATION;
  }

  private static double perSecond(
      History history, int ticks, @Nullable Bursts bursts, ToDoubleFunction<Interval> count) {
    return bursts == null ? history.perSecond(ticks, count) : bursts.perSecond(count);
  }
}
