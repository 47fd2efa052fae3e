package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.manage.Pool;
import dev.pooltune.core.manage.QueueKind;
import dev.pooltune.core.manage.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds that a pool gets more work than it can do: SATURATED, MAX_UNREACHABLE and REJECTING. */
final class Overload {
  /** For how many intervals a backlog must stand before it is more than a burst. */
  static final int WINDOW = 5;

  private static final int REJECTION_WINDOW = 8;
  private static final double LONG_WAIT_MILLIS = 50;
  private static final double ALL_BUSY = 0.85;

  /** A backlog's findings outlive their evidence by this many ticks, so that they don't flicker. */
  private static final int GRACE_TICKS = 2;

  /** How far apart bursts may be, and still add up to an overload. */
  private static final int BURST_WINDOW = 30;

  private final Pool pool;
  private final boolean singleThreaded;
  private final History history;
  private List<Finding> backlogFindings = Collections.emptyList();
  private int graceLeft;
  private int standingTicks;

  Overload(Pool pool, boolean singleThreaded, History history) {
    this.singleThreaded = singleThreaded;
    this.pool = pool;
    this.history = history;
  }

  /** Takes note of the newest interval. */
  void advance() {
    Interval last = history.ago(0);
    boolean momentaryGap = !backlogFindings.isEmpty() && last.backlogBefore > 0;
    standingTicks = last.backlog > 0 || momentaryGap ? standingTicks + 1 : 0;
  }

  /** For how many ticks in a row there has been a backlog. */
  int standingTicks() {
    return standingTicks;
  }

  long recentRejections() {
    return (long) history.sum(REJECTION_WINDOW, interval -> interval.rejected);
  }

  void find(Gauges gauges, boolean seesWorkers, Sizing sizing, List<Finding> findings) {
    List<Finding> current = new ArrayList<>();
    if (standingTicks > WINDOW && gauges.backlog > 0 && keepsTasksWaiting(gauges)) {
      boolean saturated = !isWorkingOffBatch(gauges, seesWorkers);
      if (saturated) {
        current.add(
            new Finding(Code.SATURATED, saturation(gauges), sizing.remedy(pool, singleThreaded)));
      }
      findUnreachableMaximum(gauges, saturated, sizing, current);
    }
    if (current.size() >= backlogFindings.size() || graceLeft-- == 0) {
      backlogFindings = current;
      graceLeft = GRACE_TICKS;
    }
    findings.addAll(backlogFindings);
    if (recentRejections() > 0) {
      findings.add(rejecting(sizing));
    }
  }

  private boolean keepsTasksWaiting(Gauges gauges) {
    // Workers of very short tasks are often between two of them, however long the queue is. And a
    // pool that adds threads first queues only what no worker is free for.
    boolean allBusy =
        history.mean(WINDOW, interval -> interval.busyWorkers)
                >= history.mean(WINDOW, interval -> interval.poolSize) * ALL_BUSY
            || (history.ago(0).completed > 0 && history.oldestQueuedMillis() > 0)
            || pool.queueKind() == QueueKind.THREADS_FIRST;
    return gauges.poolSize > 0
        && allBusy
        && waitMillis(history.mean(WINDOW, interval -> interval.backlog)) >= LONG_WAIT_MILLIS;
  }

  /** The wait behind so many tasks. Infinite if no task is known to have finished. */
  private double waitMillis(double backlog) {
    return backlog / history.perSecond(WINDOW, interval -> interval.completed) * 1000;
  }

  /** A batch also keeps all workers busy and tasks waiting, but nothing is added to it. */
  private boolean isWorkingOffBatch(Gauges gauges, boolean seesWorkers) {
    boolean servesRequests = pool.queueKind() == QueueKind.THREADS_FIRST;
    int fed = history.count(WINDOW, Interval::wasFed);
    boolean drained = history.count(WINDOW, Interval::drained) > 0;
    if (!gauges.countsCompletions) {
      return !servesRequests && drained && fed == 0;
    }
    // A queue that stands still is left to STARVED and STUCK, where those can be found.
    if (!drained && (servesRequests || !seesWorkers)) {
      return false;
    }
    return fed <= WINDOW / 2 && !burstsPileUp();
  }

  /** Whether tasks were added to waiting ones lately, and also some seconds before that. */
  private boolean burstsPileUp() {
    int ticks = Math.min(BURST_WINDOW, Math.min(standingTicks, history.size()));
    int latest = -1;
    for (int age = 0; age < ticks; age++) {
      if (history.ago(age).piledUp()) {
        latest = latest < 0 ? age : latest;
        if (age - latest > WINDOW / 2) {
          // The next burst is overdue after a pause as long as the one before it.
          return latest <= Math.max(WINDOW, age - latest);
        }
      }
    }
    return false;
  }

  private String saturation(Gauges gauges) {
    double growth =
        history.perSecond(WINDOW, interval -> interval.backlog - interval.backlogBefore);
    double waitMillis = waitMillis(gauges.backlog);
    return (gauges.poolSize == 1 ? "the only worker is" : "all " + gauges.poolSize + " workers are")
        + " busy, with "
        + Words.count(gauges.backlog, "task")
        + " queued"
        + (growth > 0 ? ", " + Words.number(growth) + " more each second" : "")
        + (Double.isInfinite(waitMillis)
            ? ""
            : "; a new task will wait about " + Words.duration(waitMillis));
  }

  private void findUnreachableMaximum(
      Gauges gauges, boolean saturated, Sizing sizing, List<Finding> findings) {
    Settings settings = pool.settings();
    QueueKind kind = pool.queueKind();
    int maximum = settings.maximumPoolSize();
    // Frameworks default to an unlimited maximum, so that one shows no wish for more threads.
    boolean unlimited = maximum >= Activity.UNLIMITED_WORKERS;
    if ((kind == QueueKind.RESIZABLE || kind == QueueKind.FIXED)
        && !singleThreaded
        && settings.queueCapacity() == Settings.UNBOUNDED
        && maximum > Math.max(gauges.poolSize, settings.corePoolSize())
        && (saturated || !unlimited)) {
      String evidence =
          "the pool stays at "
              + Words.count(gauges.poolSize, "thread")
              + (unlimited ? "" : " of at most " + maximum)
              + " with "
              + Words.count(gauges.backlog, "task")
              + " queued, because it grows past CorePoolSize only when its queue is full, and"
              + " the queue is unbounded";
      findings.add(
          new Finding(Code.MAX_UNREACHABLE, evidence, sizing.remedy(pool, singleThreaded)));
    }
  }

  private Finding rejecting(Sizing sizing) {
    String evidence =
        Words.count(recentRejections(), "task")
            + " rejected in the last "
            + REJECTION_WINDOW
            + " s (policy "
            + Words.plain(pool.settings().rejectionPolicy().toString())
            + ")";
    if (pool.runState() != RunState.RUNNING) {
      return new Finding(
          Code.REJECTING, evidence, "The pool is shut down: stop what still submits to it.");
    }
    boolean burst = pool.queueKind() == QueueKind.RESIZABLE && standingTicks <= WINDOW;
    String forBursts = burst ? " If they come in bursts, raise QueueCapacity." : "";
    return new Finding(Code.REJECTING, evidence, sizing.remedy(pool, singleThreaded) + forBursts);
  }
}
