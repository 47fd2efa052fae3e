package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.diagnosis.Sizing.Trouble;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds that a pool gets more work than it can do: SATURATED, MAX_UNREACHABLE and REJECTING. */
final class Overload {
  /** For how many intervals a backlog must stand before it is more than a burst. */
  static final int WINDOW = 5;

  private static final int REJECTION_WINDOW = 8;
  private static final double LONG_WAIT_MILLIS = 50;

  /** Bursts that leave the workers idle for more of their time than this are not a backlog. */
  private static final double MOST_IDLE = 0.05;

  /** Tasks that run across the ends of the window blur the busy time; allow at most this for it. */
  private static final double MOST_BLUR = 0.1;

  /** A backlog's findings outlive their evidence by this many ticks, so that they don't flicker. */
  private static final int GRACE_TICKS = 2;

  private final Pool pool;
  private final boolean singleThreaded;
  private final History history;
  private List<Finding> backlogFindings = Collections.emptyList();
  private @Nullable Trouble backlogTrouble;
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
    if (last.backlog == 0 && !momentaryGap) {
      standingTicks = 0;
    } else {
      standingTicks = standingTicks > 0 && beganAnew(last) ? 1 : standingTicks + 1;
    }
  }

  /** Whether a draining backlog was done within the interval, and a new burst took its place. */
  private boolean beganAnew(Interval last) {
    return last.wasFed() && !last.piledUp() && history.ago(1).drained();
  }

  /** For how many ticks in a row there has been a backlog. */
  int standingTicks() {
    return standingTicks;
  }

  boolean hasBacklogFinding() {
    return backlogTrouble != null;
  }

  /** Whether there is something to advise on, however briefly the backlog has stood. */
  boolean hasTrouble(@Nullable Lateness lateness) {
    return hasBacklogFinding()
        || recentRejections() > 0
        || (lateness != null && lateness.growsWithoutBacklog());
  }

  /** Adds its findings, which all give the same advice, and returns what that is for. */
  @Nullable Trouble find(
      Totals gauges,
      boolean seesWorkers,
      Sizing sizing,
      @Nullable Lateness lateness,
      List<Finding> findings) {
    List<Finding> current = new ArrayList<>();
    Trouble found = null;
    if (standingTicks > WINDOW && gauges.backlog > 0 && keepsTasksWaiting(gauges, sizing)) {
      boolean saturated = !isWorkingOffBatch(gauges, seesWorkers);
      if (saturated) {
        current.add(new Finding(Code.SATURATED, saturation(gauges, sizing.demand), ""));
      }
      findUnreachableMaximum(gauges, saturated, current);
      found = saturated ? Trouble.OVERLOAD : Trouble.BATCH;
    } else if (lateness != null
        && lateness.growsWithoutBacklog()
        && gauges.active >= Math.max(1, gauges.poolSize)
        && allAreBusy(sizing.runTime)) {
      String late =
          ", and tasks start " + Words.duration(lateness.millis()) + " late and ever later";
      current.add(new Finding(Code.SATURATED, busyWorkers(gauges) + late, ""));
      found = Trouble.OVERRUN;
    }
    if (current.size() >= backlogFindings.size() || graceLeft-- == 0) {
      backlogFindings = current;
      backlogTrouble = current.isEmpty() ? null : found;
      graceLeft = GRACE_TICKS;
    }
    boolean rejects = recentRejections() > 0;
    Trouble trouble = backlogTrouble == null && rejects ? Trouble.REJECTIONS : backlogTrouble;
    if (trouble != null) {
      // Evidence may be some ticks old, but the advice follows the pool.
      String remedy = sizing.remedy(trouble, singleThreaded);
      backlogFindings.replaceAll(finding -> finding.withRemedy(remedy));
      findings.addAll(backlogFindings);
      if (rejects) {
        findings.add(rejecting(remedy));
      }
    }
    return trouble;
  }

  private long recentRejections() {
    return (long) history.sum(REJECTION_WINDOW, interval -> interval.rejected);
  }

  private boolean keepsTasksWaiting(Totals gauges, Sizing sizing) {
    // Workers of very short tasks are often between two of them, however long the queue is. And a
    // pool that adds threads first queues only what no worker is free for.
    boolean allBusy =
        allAreBusy(sizing.runTime)
            || (history.ago(0).completed > 0 && history.oldestQueuedMillis() > 0)
            || pool.queueKind() == QueueKind.THREADS_FIRST;
    return gauges.poolSize > 0
        && allBusy
        && waitMillis(history.mean(WINDOW, interval -> interval.backlog)) >= LONG_WAIT_MILLIS;
  }

  private boolean allAreBusy(RunTime runTime) {
    // Workers that were added meanwhile had no time to be busy in.
    int size =
        Math.min(
            history.ago(0).poolSize, history.ago(Math.min(WINDOW, history.size() - 1)).poolSize);
    double blur = Math.min(MOST_BLUR, runTime.millis / 1000 / WINDOW);
    return history.mean(WINDOW, interval -> interval.busyWorkers) >= size * (1 - MOST_IDLE - blur);
  }

  /** The wait behind so many tasks. Infinite if no task is known to have finished. */
  private double waitMillis(double backlog) {
    return backlog / history.perSecond(WINDOW, interval -> interval.completed) * 1000;
  }

  /** A batch also keeps all workers busy and tasks waiting, but nothing is added to it. */
  private boolean isWorkingOffBatch(Totals gauges, boolean seesWorkers) {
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
    Bursts bursts = Bursts.find(history, standingTicks, WINDOW);
    return fed <= WINDOW / 2 && (bursts == null || !bursts.pileUp());
  }

  private static String busyWorkers(Totals gauges) {
    return gauges.poolSize == 1
        ? "the only worker is busy"
        : "all " + gauges.poolSize + " workers are busy";
  }

  private String saturation(Totals gauges, Demand demand) {
    double growth = demand.resized ? 0 : demand.growthPerSecond;
    double waitMillis = waitMillis(gauges.backlog);
    return busyWorkers(gauges)
        + ", with "
        + Words.count(gauges.backlog, "task")
        + " queued"
        + (growth > 0 ? ", " + Words.number(growth) + " more each second" : "")
        + (Double.isInfinite(waitMillis)
            ? ""
            : "; a new task will wait about " + Words.duration(waitMillis));
  }

  private void findUnreachableMaximum(Totals gauges, boolean saturated, List<Finding> findings) {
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
      findings.add(new Finding(Code.MAX_UNREACHABLE, evidence, ""));
    }
  }

  private Finding rejecting(String remedy) {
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
    return new Finding(Code.REJECTING, evidence, remedy + forBursts);
  }
}
