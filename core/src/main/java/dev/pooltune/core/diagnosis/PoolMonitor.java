package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Baseline;
import dev.pooltune.core.history.Totals;
import dev.pooltune.core.pool.Controls;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Profiler;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.sizing.Resize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches one pool through its readings, and says what is wrong with it.
 *
 * <p>One thread at a time ticks or closes it. Every other method never waits for that, and may be
 * called from any thread at any time. A monitor keeps no thread, task or other object of the host
 * alive. It is about 100 bytes until its pool is used, and gives most memory back after an idle
 * minute.
 */
public final class PoolMonitor {
  private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long LONGEST_SILENCE_NANOS = TimeUnit.SECONDS.toNanos(7);

  private final Neighbourhood neighbourhood;
  private final Supplier<?> name;
  private final Adviser adviser;

  private volatile List<Finding> findings = Collections.emptyList();
  private volatile @Nullable Activity activity;
  private volatile int longestQueueSeen;

  /** Null unless the workers are being sampled. Written under this object's monitor. */
  private volatile @Nullable Profiler profiler;

  // Only the thread that ticks uses these.
  private @Nullable Totals lastTotals;
  private @Nullable Baseline baseline;
  private boolean rulesFoundTrouble;
  private long watchedSinceNanos;
  private long lastTickNanos;

  /**
   * Calls nothing on the pool, which may still be under construction.
   *
   * @param singleThreaded whether the pool promises one task at a time, and so must not grow
   */
  public PoolMonitor(
      Neighbourhood neighbourhood, Supplier<?> name, Controls controls, boolean singleThreaded) {
    this.neighbourhood = neighbourhood;
    this.name = name;
    this.adviser = new Adviser(controls, singleThreaded);
  }

  /**
   * Takes in a reading. Call it once a second.
   *
   * @param leak the {@link LeakDetector}'s finding for the pool's creation site
   */
  public void tick(Reading reading, @Nullable Finding leak, FindingListener listener) {
    Totals before = lastTotals == null ? firstTotals(reading) : lastTotals;
    longestQueueSeen = Math.max(longestQueueSeen, reading.queueLength);
    Activity current = activity;
    List<Finding> found = new ArrayList<>();
    boolean sampled = false;
    if (rulesFoundTrouble
        || !before.isIdleUntil(reading)
        || CancelledTasks.areMany(reading)
        || SpinningWorkers.isSuspected(reading)) {
      current = current == null ? beginActivity(reading) : current;
      sampled = current.tick(before, reading, profiler, found);
      before = new Totals(reading);
    } else if (current != null) {
      current.rest(before, reading);
    }
    activity = current == null || current.isOver() ? null : current;
    lastTotals = before;
    lastTickNanos = reading.nanos;
    rulesFoundTrouble = !found.isEmpty();
    if (sampled || profiler != null) {
      tickProfiler(reading, sampled);
    }
    if (leak != null) {
      found.add(leak);
    }
    publish(found, listener);
  }

  /**
   * In place of a tick, for a pool that has had no task since the last one. Returns false, and does
   * nothing, while the monitor still needs readings.
   */
  public boolean tickIdle(long nowNanos) {
    if (activity != null || profiler != null || rulesFoundTrouble) {
      return false;
    }
    lastTickNanos = nowNanos;
    return true;
  }

  /** Says within which bounds the pool is sized automatically, which its advice must respect. */
  public void sizedWithin(SizeRange range) {
    adviser.autoRange = range;
  }

  /** In place of a tick, for a pool that has kept its reader waiting for so long. */
  public void tickUnanswered(long waitedNanos, FindingListener listener) {
    if (waitedNanos >= LONGEST_SILENCE_NANOS) {
      Statement evidence = Phrase.POOL_DOES_NOT_ANSWER.of(waitedNanos / 1e6);
      publish(
          Arrays.asList(new Finding(Code.STUCK, "", evidence, Phrase.CURE_NO_ANSWER)), listener);
    }
  }

  /** The pool has terminated: ends its findings. No tick may follow. Idempotent. */
  public void close(FindingListener listener) {
    publish(Collections.emptyList(), listener);
  }

  private Totals firstTotals(Reading first) {
    watchedSinceNanos = first.nanos - TICK_NANOS;
    lastTickNanos = watchedSinceNanos;
    // A pool that is not on our engine may have worked for days before it was found.
    return new Totals(first.timedTasks == Gauges.UNKNOWN ? first.completed : 0);
  }

  private Activity beginActivity(Reading first) {
    baseline = baseline == null ? new Baseline() : baseline;
    return new Activity(
        first,
        neighbourhood,
        new Neighbour(name),
        adviser,
        baseline,
        watchedSinceNanos,
        lastTickNanos);
  }

  private synchronized void tickProfiler(Reading reading, boolean sampled) {
    if (reading.workers == null || !profiler().tick(reading.workers, sampled, reading.nanos)) {
      profiler = null;
    }
  }

  private synchronized Profiler profiler() {
    Profiler current = profiler;
    if (current == null) {
      current = new Profiler(neighbourhood.sampler);
      profiler = current;
    }
    return current;
  }

  private void publish(List<Finding> found, FindingListener listener) {
    if (found.isEmpty() && findings.isEmpty()) {
      return;
    }
    List<Finding> distinct = new ArrayList<>();
    for (Finding finding : found) {
      if (distinct.stream().noneMatch(finding::isSameTrouble)) {
        distinct.add(finding);
      }
    }
    distinct.sort(Comparator.comparing(finding -> finding.kind));
    List<Finding> earlier;
    synchronized (this) {
      earlier = findings;
      findings = Collections.unmodifiableList(distinct);
    }
    for (Finding old : earlier) {
      if (distinct.stream().noneMatch(old::isSameTrouble)) {
        listener.ended(old);
      }
    }
    for (Finding fresh : distinct) {
      if (earlier.stream().noneMatch(fresh::isSameTrouble)) {
        listener.began(fresh);
      }
    }
  }

  public List<Finding> findings() {
    return findings;
  }

  /** {@code OK}, or a line for each finding. */
  public String diagnosis() {
    List<Finding> current = findings;
    return current.isEmpty()
        ? "OK"
        : current.stream().map(Finding::toString).collect(Collectors.joining("\n"));
  }

  public boolean healthy() {
    return findings.isEmpty();
  }

  /** Where the workers' time goes, in one line, while they are sampled. */
  public String bottleneck() {
    Activity current = activity;
    String line = current == null ? "" : Statement.sentences(current.bottleneck());
    return line.isEmpty() ? Phrase.NOT_SAMPLED.of().toString() : line;
  }

  /** The name of the pool whose tasks the sampled workers wait for; or empty. */
  public String waitsOn() {
    Activity current = activity;
    return current == null ? "" : current.awaitedPoolName();
  }

  /** Whether throughput followed the last change of size, in one line. */
  public String lastResize() {
    Activity current = activity;
    Resize last = current == null ? null : current.experiments.last();
    if (current != null && current.experiments.isMeasuring()) {
      return Phrase.MEASURING.of() + ".";
    }
    return last == null ? "none" : Causes.of(last) + ".";
  }

  /** What was seen since a client began to ask. Sampling goes on for a few seconds more. */
  public ProfileReport askForProfile(Reading reading) {
    Profile profile = Profile.NONE;
    synchronized (this) {
      if (reading.workers != null) {
        profile = profiler().ask(reading.workers, reading.nanos);
      }
    }
    return report(profile, reading.workers != null);
  }

  /** The gist of what was sampled in the last seconds, or an empty map. It takes no samples. */
  public Map<String, Object> recentProfile() {
    Profiler current = profiler;
    return report(current == null ? Profile.NONE : current.recent(), true).gist();
  }

  /** Has the workers sampled for so long, and waits for that. */
  public ProfileReport profile(Reading reading, int seconds) throws InterruptedException {
    if (reading.workers == null) {
      return report(Profile.NONE, false);
    }
    Profiler.Recording recording;
    synchronized (this) {
      recording = profiler().record(reading.workers, reading.nanos);
    }
    try {
      TimeUnit.SECONDS.sleep(seconds);
      return report(recording.profile(), true);
    } finally {
      recording.close();
    }
  }

  private ProfileReport report(Profile profile, boolean visible) {
    Activity current = activity;
    return new ProfileReport(
        profile, current == null ? null : current.waitForAwaitedPool(), visible);
  }

  /** The tasks completed a second, over the last minute; NaN if the pool does not count them. */
  public double tasksPerSecond(Reading reading) {
    if (reading.completed == Gauges.UNKNOWN) {
      return Double.NaN;
    }
    Activity current = activity;
    return current == null ? 0 : current.tasksPerSecond();
  }

  /** The share of its workers' time that the pool used over the last minute, from 0 to 1. */
  public double utilization(Reading reading) {
    if (reading.activeCount == Gauges.UNKNOWN) {
      return Double.NaN;
    }
    Activity current = activity;
    return current == null ? 0 : current.utilization();
  }

  /** How long the oldest task of the backlog has waited, at least; NaN if that is unknown. */
  public double oldestQueuedMillis(Reading reading) {
    if (!Double.isNaN(reading.oldestQueuedMillis) || reading.completed == Gauges.UNKNOWN) {
      return reading.oldestQueuedMillis;
    }
    Activity current = activity;
    return current == null || reading.backlog <= 0 ? 0 : current.oldestQueuedMillis(reading.nanos);
  }

  /** How long the longest running task has run, at least; NaN if the workers cannot be seen. */
  public double longestRunningTaskMillis(Reading reading) {
    RunningTasks tasks = tasks();
    return reading.workers == null || reading.completed == Gauges.UNKNOWN
        ? Double.NaN
        : RunningTasks.busyWorkers(reading).stream()
            .mapToDouble(worker -> tasks.millis(worker, reading.nanos))
            .max()
            .orElse(0);
  }

  /** The longest that the queue has been, as far as the pool or a tick saw it. */
  public int largestQueueLength(Reading reading) {
    int seen = Math.max(reading.largestQueueLength, reading.queueLength);
    return seen == Gauges.UNKNOWN ? Gauges.UNKNOWN : Math.max(seen, longestQueueSeen);
  }

  /** The workers that the recent load needs, or {@link Gauges#UNKNOWN}. */
  public int suggestedPoolSize() {
    Activity current = activity;
    return current == null ? Gauges.UNKNOWN : current.suggestedPoolSize();
  }

  /** Each busy worker's thread, task, time so far and stack, the longest running first. */
  public String[] runningTasks(Reading reading) {
    return TaskListing.running(reading, tasks(), neighbourhood.sampler);
  }

  private RunningTasks tasks() {
    Activity current = activity;
    return current == null ? new RunningTasks() : current.tasks;
  }
}
