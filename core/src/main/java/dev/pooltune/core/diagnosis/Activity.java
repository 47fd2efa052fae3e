package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Sizing.Trouble;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered about a pool only while it has had work in the last minute. One thread
 * ticks, and publishes its results in the history and the volatile fields. What the history alone
 * can tell is worked out when it is read, so that the tick of an idle pool has no sums to do.
 */
final class Activity {
  /** A maximum from here up is a way to say "no limit". */
  static final int UNLIMITED_WORKERS = 32_767;

  /** The finished tasks that make a mean run time worth acting on. */
  private static final int TASKS_FOR_SIZING = 20;

  /** How far above the last minute's mean a run time is while it still rises. */
  private static final double STILL_RISING = 1.1;

  private final Pool pool;
  private final Norms norms;
  private final long watchedSinceNanos;
  private final History history = new History();
  private final Overload overload;
  private @Nullable CpuShare cpuShare;
  private @Nullable Lateness lateness;
  private boolean foundTrouble;
  private int idleTicksInARow;
  private int coreSizeBeforeBacklog;

  volatile TaskAges ages = TaskAges.NONE;

  private volatile boolean resting;
  private volatile int sizeAtLastTick = Pool.UNKNOWN;
  private volatile double oldestQueuedAtTickMillis;

  /** When the queue was last seen empty or moving. */
  private volatile long movedAtNanos;

  private volatile long lastTickNanos;

  Activity(
      Pool pool, boolean singleThreaded, Norms norms, long watchedSinceNanos, long lastTickNanos) {
    this.pool = pool;
    this.norms = norms;
    this.watchedSinceNanos = watchedSinceNanos;
    this.lastTickNanos = lastTickNanos;
    overload = new Overload(pool, singleThreaded, history);
    movedAtNanos = lastTickNanos;
  }

  /** Takes in one more interval, and adds what is wrong to {@code findings}. */
  void tick(Totals before, Totals now, long nowNanos, List<Finding> findings) {
    List<WorkerSnapshot> workers = pool.workers();
    TaskAges agesBefore = ages;
    TaskAges agesNow =
        agesBefore.next(
            workers == null ? Collections.emptyList() : workers,
            before.completed < Norms.FEWEST_TASKS,
            startedWorkersInOrder(now.poolSize),
            nowNanos);
    ages = agesNow;
    norms.taskFinished(agesBefore.longestFinishedMillis(agesNow, nowNanos), nowNanos);

    int capacity = capacity(now.poolSize, now.backlog);
    boolean onlyShortTasks = !agesBefore.hasLongTask() && !agesNow.hasLongTask();
    remember(new Interval(before, now, secondsUntil(nowNanos), capacity, onlyShortTasks), nowNanos);
    oldestQueuedAtTickMillis = history.oldestQueuedMillis();
    measureLateness();

    int others = findings.size();
    Sizing sizing = size(workers, capacity, nowNanos);
    if (workers != null) {
      Blockage blockage = new Blockage(workers, norms.longestMillis(nowNanos));
      addIfFound(blockage.starved(now.backlog, (nowNanos - movedAtNanos) / 1e6), findings);
      if (now.completed >= Norms.FEWEST_TASKS) {
        addIfFound(blockage.stuck(agesNow, nowNanos), findings);
      }
    }
    Trouble trouble = overload.find(now, workers != null, sizing, lateness, findings);
    sizeAtLastTick = trouble == null ? sizing.sizeWithoutTrouble() : sizing.sizeFor(trouble);
    foundTrouble = findings.size() > others;
    resting = false;
  }

  /** Whether a finding stands, which only a {@link #tick} can end. */
  boolean foundTrouble() {
    return foundTrouble;
  }

  /** A cheaper tick, for a pool that had no work and no trouble at the last one, nor any since. */
  void rest(Totals idle, long nowNanos) {
    remember(new Interval(idle, idle, secondsUntil(nowNanos), idle.poolSize, true), nowNanos);
    learn();
    resting = true;
  }

  private double secondsUntil(long nowNanos) {
    return Math.max(1, nowNanos - lastTickNanos) / 1e9;
  }

  private void remember(Interval interval, long nowNanos) {
    history.add(interval);
    overload.advance();
    idleTicksInARow = interval.isIdle() ? idleTicksInARow + 1 : 0;
    if (interval.completed > 0 || interval.backlog == 0 || interval.backlogBefore == 0) {
      movedAtNanos = nowNanos;
    }
    lastTickNanos = nowNanos;
  }

  double tasksPerSecond() {
    return perSecond(interval -> interval.completed);
  }

  double utilization() {
    return Math.min(1, perSecond(interval -> interval.utilization * interval.seconds));
  }

  /** The part of the last minute that the history lacks was idle. */
  private double perSecond(ToDoubleFunction<Interval> count) {
    double watchedSeconds = Math.min((lastTickNanos - watchedSinceNanos) / 1e9, History.TICKS);
    return history.sum(History.TICKS, count)
        / Math.max(history.seconds(History.TICKS), watchedSeconds);
  }

  int suggestedPoolSize() {
    if (!resting) {
      return sizeAtLastTick;
    }
    Demand demand = new Demand(history, History.TICKS, null, null);
    RunTime runTime = new RunTime(history, History.TICKS);
    return new Sizing(
            pool, demand, runTime, capacity(pool.poolSize(), 0), 0, Double.NaN, Double.NaN)
        .sizeWithoutTrouble();
  }

  /** How long the head of the queue has waited at least, judged by the counts alone. */
  double oldestQueuedMillis(long nowNanos) {
    long movedAt = movedAtNanos;
    double stalledMillis = movedAt == lastTickNanos ? 0 : (nowNanos - movedAt) / 1e6;
    return Math.max(oldestQueuedAtTickMillis, stalledMillis);
  }

  /** Whether the pool has been idle for all that is remembered. */
  boolean isOver() {
    return idleTicksInARow >= History.TICKS;
  }

  /** The workers that the pool has, or would start before it lets a task wait. */
  private int capacity(int poolSize, int backlog) {
    Settings settings = pool.settings();
    boolean upToMaximum =
        Sizing.growsBeforeQueueing(pool.queueKind())
            && settings.maximumPoolSize() < UNLIMITED_WORKERS
            && backlog == 0;
    return Math.max(poolSize, upToMaximum ? settings.maximumPoolSize() : settings.corePoolSize());
  }

  /** Prestarted workers fill the core, and like a scheduled pool's take tasks in any order. */
  private boolean startedWorkersInOrder(int poolSize) {
    return poolSize != pool.settings().corePoolSize() && pool.queueKind() != QueueKind.DELAYED;
  }

  private void measureLateness() {
    Timings waits = pool.queueWaits();
    if (waits != null && pool.queueKind() == QueueKind.DELAYED) {
      lateness = lateness == null ? new Lateness() : lateness;
      lateness.measure(waits, history.ago(0), overload.hasBacklogFinding());
    }
  }

  private Sizing size(@Nullable List<WorkerSnapshot> workers, int capacity, long nowNanos) {
    if (!overload.hasBacklogFinding()) {
      coreSizeBeforeBacklog = pool.settings().corePoolSize();
    }
    int standingTicks = overload.standingTicks();
    boolean inTrouble = standingTicks > 2 || overload.hasTrouble(lateness);
    if (inTrouble && workers != null) {
      cpuShare = cpuShare == null ? new CpuShare() : cpuShare;
      cpuShare.measure(workers, history.ago(0));
    } else {
      cpuShare = null;
    }
    int ticks = inTrouble || standingTicks > 0 ? troubledTicks() : History.TICKS;
    RunTime runTime = new RunTime(history, ticks, ages.ofPassingTasks(nowNanos));
    double heldMillis = Math.max(Overload.WINDOW * 1000, runTime.millis * Blockage.FAR_LONGER);
    Sizing sizing =
        new Sizing(
            pool,
            new Demand(history, ticks, Bursts.find(history, standingTicks, ticks), lateness),
            runTime,
            capacity,
            ages.countOlderThan(heldMillis, nowNanos),
            hasRisen(runTime) ? norms.runMillis() : Double.NaN,
            cpuShare == null ? Double.NaN : cpuShare.value());
    if (!(inTrouble && sizing.isSlowedDown()) && !runTimesAreRising()) {
      learn();
      if (history.size() > Overload.WINDOW + 1) {
        norms.learnScatter(history.ago(Overload.WINDOW + 1), history.ago(Overload.WINDOW));
      }
    }
    return sizing;
  }

  /**
   * A run time may become the norm once it has settled, but a ramp must not take the norm along.
   */
  private boolean runTimesAreRising() {
    RunTime recent = new RunTime(history, Overload.WINDOW);
    return norms.areExceededBy(recent)
        && recent.millis > new RunTime(history, History.TICKS).millis * STILL_RISING;
  }

  /** Learning lags, so that a slowdown is recognised before its start can become the norm. */
  private void learn() {
    if (history.size() > Overload.WINDOW) {
      norms.learn(history.ago(Overload.WINDOW));
    }
  }

  /**
   * More workers alone can lengthen the mean somewhat: fewer tasks are then cancelled while they
   * wait, and other libraries' futures count as taking no time if they were.
   */
  private boolean hasRisen(RunTime runTime) {
    return pool.settings().corePoolSize() > coreSizeBeforeBacklog
        ? norms.areFarExceededBy(runTime)
        : norms.areExceededBy(runTime);
  }

  /** The last few ticks; more of them, while the backlog stood, if few tasks finished in those. */
  private int troubledTicks() {
    int longest = Math.min(overload.standingTicks(), history.size());
    int ticks = Overload.WINDOW;
    while (ticks < longest
        && history.sum(ticks, interval -> interval.completed) < TASKS_FOR_SIZING) {
      ticks++;
    }
    return ticks;
  }

  private static void addIfFound(@Nullable Finding finding, List<Finding> findings) {
    if (finding != null) {
      findings.add(finding);
    }
  }
}
