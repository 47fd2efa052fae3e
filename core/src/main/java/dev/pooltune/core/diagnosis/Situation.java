package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.History;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Sighting;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.Demand;
import dev.pooltune.core.sizing.Estimate;
import dev.pooltune.core.sizing.Experiments;
import dev.pooltune.core.sizing.Resize;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that the rules may look at, for one pool at one tick. What is dear is worked out once. */
final class Situation {
  /** How many times the longest task that has finished counts as unusual. */
  private static final double FAR_LONGER = 3;

  /** A finding waits this long for samples, so that it can begin with its cause. */
  private static final int TICKS_FOR_SAMPLES = 4;

  final Reading reading;

  /** For how long the JVM has run since the last tick. */
  final double seconds;

  final History history;
  final Backlog backlog;
  final RunningTasks tasks;
  final Experiments experiments;
  final Adviser adviser;
  final Profile profile;

  private final Activity activity;
  private final int ticksProfiled;
  private boolean wantsProfile;
  private @Nullable Demand demand;
  private @Nullable Estimate estimate;

  Situation(
      Activity activity, Reading reading, double seconds, Profile profile, int ticksProfiled) {
    this.activity = activity;
    this.reading = reading;
    this.seconds = seconds;
    this.history = activity.history;
    this.backlog = activity.backlog;
    this.tasks = activity.tasks;
    this.experiments = activity.experiments;
    this.adviser = activity.adviser;
    this.profile = profile;
    this.ticksProfiled = ticksProfiled;
  }

  /** Has the workers sampled until the next tick, as they are anyway while a finding needs it. */
  void wantProfile() {
    wantsProfile = true;
  }

  boolean wantsProfile() {
    return wantsProfile;
  }

  /** Asks for samples, and returns whether there are some, or none are to be waited for. */
  boolean isReadyToExplain() {
    wantProfile();
    return profile.isTelling() || reading.workers == null || ticksProfiled >= TICKS_FOR_SAMPLES;
  }

  void look(WorkerSnapshot worker, Consumer<@Nullable Sighting> answer) {
    activity.neighbourhood.sampler.look(worker.thread(), answer);
  }

  double millisOf(WorkerSnapshot worker) {
    return tasks.millis(worker, reading.nanos);
  }

  /** So many seconds, or more in a pool that has finished tasks of about that length. */
  double unusualSeconds(double least) {
    return Math.max(least, activity.baseline.longestMillis(reading.nanos) / 1000 * FAR_LONGER);
  }

  Demand demand() {
    demand = demand == null ? new Demand(reading, history, backlog) : demand;
    return demand;
  }

  Estimate estimate() {
    if (estimate == null) {
      Neighbour awaited = awaitedPool();
      boolean saturated = awaited != null && awaited.isSaturated() && !awaitsItself();
      estimate = activity.estimator.estimate(reading, demand(), profile, heldWorkers(), saturated);
    }
    return estimate;
  }

  /** The workers that the engine, a loop or a hung task keeps from the pool's load. */
  int heldWorkers() {
    double millis = Math.max(History.WINDOW * 1000, demand().runTime.millis * FAR_LONGER);
    return reading.engineThreads + tasks.countOlderThan(millis, reading.nanos);
  }

  /** Whether the tasks are in line for something, or take far longer than they used to. */
  boolean hasSlowedDown() {
    return estimate().limit.isBeyondThreads() || takesFarLonger();
  }

  boolean takesFarLonger() {
    return activity.baseline.isFarExceededBy(demand().runTime);
  }

  /** The pool whose futures the sampled workers wait for. */
  @Nullable Neighbour awaitedPool() {
    return poolAwaitedBy(reading.activeCount * profile.shareOf(Wait.Kind.FUTURE));
  }

  @Nullable Neighbour poolAwaitedBy(double workers) {
    return activity.poolAwaitedBy(reading, workers);
  }

  boolean awaitsItself() {
    return awaitedPool() == activity.asNeighbour;
  }

  Causes causes() {
    return causes(awaitedPool());
  }

  Causes causes(@Nullable Neighbour awaited) {
    return new Causes(profile.isTelling() ? profile : Profile.NONE, activity.waitFor(awaited));
  }

  /** Where the time goes, whether it used to, and what came of the last change of size. */
  List<Statement> whySlow() {
    List<Statement> cause = new ArrayList<>(causes().summary());
    if (takesFarLonger()) {
      cause.add(Phrase.RUN_TIMES_ROSE.of(activity.baseline.runMillis(), demand().runTime.millis));
    }
    Resize resize = experiments.current(reading.nanos);
    if (resize != null) {
      cause.add(Causes.of(resize));
    }
    return cause;
  }

  /** The same, unless SATURATED has already said it. */
  List<Statement> whySlowOnce(List<Finding> earlier) {
    boolean said = earlier.stream().anyMatch(finding -> finding.kind == Code.SATURATED);
    return said ? Collections.emptyList() : whySlow();
  }
}
