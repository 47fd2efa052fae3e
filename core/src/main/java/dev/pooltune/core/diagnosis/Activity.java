package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.Baseline;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.history.Totals;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Profiler;
import dev.pooltune.core.sizing.Demand;
import dev.pooltune.core.sizing.Estimate;
import dev.pooltune.core.sizing.Estimator;
import dev.pooltune.core.sizing.Experiments;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered about a pool only while it has had work or trouble in the last minute. One
 * thread ticks, and publishes its results in the history and the volatile fields.
 */
final class Activity {
  /** Ticks come each second. For the rest of a longer gap the JVM may have stood still. */
  private static final double LONGEST_TICK_SECONDS = 2;

  final History history = new History();
  final Backlog backlog = new Backlog(history);
  final RunningTasks tasks = new RunningTasks();
  final Baseline baseline;
  final Experiments experiments;
  final Estimator estimator;
  final Adviser adviser;
  final Neighbour asNeighbour;

  final Neighbourhood neighbourhood;
  private final List<Rule> rules = Rule.all();
  private final long watchedSinceNanos;
  private int quietTicks;
  private int ticksProfiled;
  private boolean hadOnlyShortTasks = true;

  /** From the latest tick that found trouble; null while the pool keeps up. */
  private volatile @Nullable Integer sizeInTrouble;

  private volatile int workers;
  private volatile int heldWorkers;
  private volatile @Nullable Neighbour awaitedPool;
  private volatile List<Statement> bottleneck = Collections.emptyList();
  private volatile double oldestQueuedAtTickMillis;

  /** When the queue was last seen empty or moving. */
  private volatile long movedAtNanos;

  private volatile long lastTickNanos;

  Activity(
      Reading first,
      Neighbourhood neighbourhood,
      Neighbour asNeighbour,
      Adviser adviser,
      Baseline baseline,
      long watchedSinceNanos,
      long lastTickNanos) {
    this.neighbourhood = neighbourhood;
    this.asNeighbour = asNeighbour;
    this.adviser = adviser;
    this.baseline = baseline;
    this.watchedSinceNanos = watchedSinceNanos;
    this.lastTickNanos = lastTickNanos;
    movedAtNanos = lastTickNanos;
    experiments = new Experiments(history, first);
    estimator = new Estimator(backlog, baseline, experiments);
  }

  /**
   * Takes in one more interval, and adds what is wrong to {@code findings}.
   *
   * @return whether the workers are to be sampled until the next tick
   */
  boolean tick(
      Totals before, Reading reading, @Nullable Profiler profiler, List<Finding> findings) {
    double seconds = Math.min(LONGEST_TICK_SECONDS, secondsUntil(reading));
    tasks.advance(reading, seconds, neighbourhood.sampler, baseline);
    if (remember(before, reading) && profiler != null) {
      profiler.restart();
    }
    boolean working =
        history.sum(History.WINDOW, interval -> interval.completed) > 0
            || tasks.countStalledFor(1) < reading.activeCount;
    asNeighbour.update(reading, backlog.standingTicks() > History.WINDOW / 2, working);
    neighbourhood.seen(asNeighbour, reading.nanos);

    Profile profile = profiler == null ? Profile.NONE : profiler.recent();
    Situation now = new Situation(this, reading, seconds, profile, ticksProfiled);
    for (Rule rule : rules) {
      rule.find(now, findings);
    }
    boolean troubled =
        now.wantsProfile() || findings.stream().anyMatch(finding -> finding.kind.isAboutWorkers());
    ticksProfiled = troubled ? ticksProfiled + 1 : 0;
    quietTicks = findings.isEmpty() ? quietTicks : 0;
    publish(now, findings);
    return troubled;
  }

  private void publish(Situation now, List<Finding> findings) {
    int size = Gauges.UNKNOWN;
    boolean overloaded = false;
    for (Finding finding : findings) {
      size = size == Gauges.UNKNOWN ? finding.advice.size : size;
      overloaded |= finding.kind.isAboutWorkers() && finding.kind != Code.STUCK;
    }
    // A limit on virtual threads is not suggested without the warning that comes with advice.
    if (size != Gauges.UNKNOWN || overloaded || now.wantsProfile() || now.reading.threadPerTask) {
      sizeInTrouble = size;
    } else {
      // What the last minute needed is no answer to a backlog that has just begun.
      sizeInTrouble = backlog.standingTicks() > 0 ? workers : null;
    }
    heldWorkers = now.heldWorkers();
    awaitedPool = now.awaitedPool();
    bottleneck = now.causes().summary();
  }

  /** A cheaper tick, for a pool that had no work and no trouble at the last one, nor any since. */
  void rest(Totals idle, Reading reading) {
    remember(idle, reading);
    ticksProfiled = 0;
    sizeInTrouble = reading.threadPerTask ? Gauges.UNKNOWN : null;
    awaitedPool = null;
    bottleneck = Collections.emptyList();
  }

  private double secondsUntil(Reading reading) {
    return Math.max(1, reading.nanos - lastTickNanos) / 1e9;
  }

  /** Returns whether the pool's size has changed. */
  private boolean remember(Totals before, Reading reading) {
    boolean onlyShortTasks = !tasks.hasCarriedOver();
    workers = Estimate.workersOf(reading);
    Interval interval =
        new Interval(
            history.size() == 0 ? null : history.ago(0),
            before,
            new Totals(reading),
            secondsUntil(reading),
            workers,
            onlyShortTasks && hadOnlyShortTasks);
    hadOnlyShortTasks = onlyShortTasks;
    history.add(interval);
    backlog.advance(reading);
    // Learning lags, so that a slowdown shows as a backlog before its start can become the usual.
    if (history.size() > History.WINDOW && backlog.standingTicks() == 0 && ticksProfiled == 0) {
      baseline.learn(history.ago(History.WINDOW));
    }
    quietTicks = interval.isIdle() ? quietTicks + 1 : 0;
    if (interval.completed > 0 || interval.backlog == 0 || interval.backlogBefore == 0) {
      movedAtNanos = reading.nanos;
    }
    lastTickNanos = reading.nanos;
    oldestQueuedAtTickMillis = history.oldestQueuedMillis();
    return experiments.advance(reading);
  }

  /** Whether the pool has had neither work nor trouble for all that is remembered. */
  boolean isOver() {
    return quietTicks >= History.TICKS;
  }

  @Nullable Neighbour poolAwaitedBy(Reading reading, double waitingWorkers) {
    return waitingWorkers > 0
        ? neighbourhood.awaitedBy(reading, waitingWorkers, asNeighbour)
        : null;
  }

  @Nullable Statement waitFor(@Nullable Neighbour pool) {
    if (pool == null) {
      return null;
    }
    return pool == asNeighbour
        ? Phrase.WAITING_FOR_OWN_POOL.of()
        : Phrase.WAITING_FOR_POOL.of(pool.name());
  }

  @Nullable Statement waitForAwaitedPool() {
    return waitFor(awaitedPool);
  }

  String awaitedPoolName() {
    Neighbour pool = awaitedPool;
    return pool == null || pool == asNeighbour ? "" : pool.name();
  }

  List<Statement> bottleneck() {
    return bottleneck;
  }

  int suggestedPoolSize() {
    Integer size = sizeInTrouble;
    return size != null ? size : Demand.workersToKeepUp(history, workers, heldWorkers);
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

  /** How long the head of the queue has waited at least, judged by the counts alone. */
  double oldestQueuedMillis(long nowNanos) {
    long movedAt = movedAtNanos;
    double stalledMillis = movedAt == lastTickNanos ? 0 : (nowNanos - movedAt) / 1e6;
    return Math.max(oldestQueuedAtTickMillis, stalledMillis);
  }
}
