package dev.pooltune.core.sizing;

import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.Bursts;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.history.RunTime;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.stats.TaskInfo;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The work that a pool has lately been asked to do, and the workers that it would take. */
public final class Demand {
  private static final double TARGET_UTILIZATION = 0.8;
  private static final double SECONDS_TO_CLEAR_BACKLOG = 15;

  /** A backlog is level if it changes by less than this share of the tasks that are done. */
  private static final double LEVEL = 0.05;

  public final RunTime runTime;

  /** Of the backlog. It is 0 just after a change of size, when it would be partly of the past. */
  public final double growthPerSecond;

  final int backlog;

  /** False once that run time is overdue: it is then of the past, and the tasks may be hung. */
  final boolean finishes;

  private final double tasksPerSecond;
  private final double tasksOwed;

  /** The most workers that could be used: a repeating task runs on one at a time. */
  private final double mostAtOnce;

  /** How many callers are held up by the pool, and so offer fewer tasks than they have. */
  private final int heldUpCallers;

  /** Measures the last few ticks, or whole periods if the load comes in bursts. */
  public Demand(Reading reading, History history, Backlog standing) {
    int ticks = standing.recentTicks();
    Bursts bursts = Bursts.find(history, standing.standingTicks(), ticks);
    runTime = new RunTime(history, ticks);
    int patience = (int) Math.max(History.WINDOW, 2 * runTime.millis / 1000);
    finishes = history.sum(Math.min(ticks, patience), interval -> interval.completed) > 0;
    backlog = bursts == null ? history.ago(0).backlog : bursts.backlog();
    Interval start = history.ago(Math.min(ticks, history.size() - 1));
    boolean resized = start.backlog > 0 && start.poolSize != history.ago(0).poolSize;
    growthPerSecond =
        resized ? 0 : perSecond(history, ticks, bursts, each -> each.backlog - each.backlogBefore);

    TaskInfo late = reading.overdueTask;
    if (late != null && late.periodNanos > 0) {
      // A fixed-rate task is queued once, however many runs it owes.
      mostAtOnce = (double) backlog + reading.activeCount;
      tasksPerSecond = mostAtOnce * 1e9 / late.periodNanos;
      tasksOwed = tasksPerSecond * late.sinceDueNanos / 1e9;
      heldUpCallers = 0;
      return;
    }
    mostAtOnce = Double.POSITIVE_INFINITY;
    tasksPerSecond = perSecond(history, ticks, bursts, interval -> interval.arrived);
    tasksOwed = backlog;
    double done = perSecond(history, ticks, bursts, interval -> interval.completed);
    // Callers that wait for their answers arrive only as fast as they are served.
    boolean level = !resized && Math.abs(tasksPerSecond - done) < done * LEVEL;
    heldUpCallers = runsOnCallers(reading, history) ? Integer.MAX_VALUE : level ? backlog : 0;
  }

  private static boolean runsOnCallers(Reading reading, History history) {
    return reading.settings.rejectionPolicy().equals(RejectionPolicy.CALLER_RUNS)
        && history.count(History.WINDOW, interval -> interval.rejected > 0) > History.WINDOW / 2;
  }

  /** For a pool that keeps up: enough for the last minute's load, and no more than it has. */
  public static int workersToKeepUp(History history, int workers, int heldWorkers) {
    double done = history.perSecond(History.TICKS, interval -> interval.completed);
    double needed =
        heldWorkers + workersFor(done, new RunTime(history, History.TICKS).millis / 1000);
    return done > 0 ? (int) Math.max(1, Math.ceil(Math.min(workers, needed))) : Gauges.UNKNOWN;
  }

  /** The workers that keep up and also clear the backlog, if run times stay as they are. */
  double workersToCatchUp(int workers) {
    double forBacklog = tasksOwed * Math.min(1, runTime.millis / 1000 / SECONDS_TO_CLEAR_BACKLOG);
    double needed = workersFor(tasksPerSecond, runTime.millis / 1000) + forBacklog;
    // A size that takes up to twice as long will do, or chance would unsettle one just applied.
    if (needed - forBacklog / 2 <= workers) {
      needed = Math.min(needed, workers);
    }
    if (heldUpCallers > 0) {
      needed = Math.max(needed, workers + Math.min(heldUpCallers, workers));
    }
    return Math.min(needed, mostAtOnce);
  }

  static double workersFor(double tasksPerSecond, double runSeconds) {
    return tasksPerSecond * runSeconds / TARGET_UTILIZATION;
  }

  private static double perSecond(
      History history, int ticks, @Nullable Bursts bursts, ToDoubleFunction<Interval> count) {
    return bursts == null ? history.perSecond(ticks, count) : bursts.perSecond(count);
  }
}
