package dev.pooltune.core.sizing;

import static dev.pooltune.core.sizing.Bottleneck.NEARLY_ALL;

import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.Baseline;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.Estimate.Limit;
import org.jspecify.annotations.Nullable;

/** Works out, tick by tick, what more threads would buy one pool that cannot keep up. */
public final class Estimator {
  private static final int LARGEST_SIZE = 10_000;

  private final Backlog backlog;
  private final Baseline baseline;
  private final Experiments experiments;
  private final Bottleneck bottleneck = new Bottleneck();

  public Estimator(Backlog backlog, Baseline baseline, Experiments experiments) {
    this.backlog = backlog;
    this.baseline = baseline;
    this.experiments = experiments;
  }

  /**
   * Estimates for one tick.
   *
   * @param heldWorkers those that a loop or a hung task keeps from the load
   * @param awaitsSaturatedPool whether the futures that workers wait for are such a pool's
   */
  public Estimate estimate(
      Reading reading,
      Demand demand,
      Profile profile,
      int heldWorkers,
      boolean awaitsSaturatedPool) {
    int workers = Estimate.workersOf(reading);
    int needed = wholeWorkers(neededFor(reading, demand, workers, heldWorkers));
    boolean finishes = demand.finishes && reading.backlog != Gauges.UNKNOWN;
    if (experiments.isMeasuring()) {
      boolean enough = finishes && needed <= workers;
      return new Estimate(enough ? Limit.ENOUGH_THREADS : Limit.MEASURING, workers, false);
    }
    Estimate seen = behindBottleneck(reading, profile, workers, finishes, awaitsSaturatedPool);
    if (workers < experiments.floor()) {
      return new Estimate(Limit.THREADS, experiments.floor(), true);
    } else if (experiments.isAboveCeiling()) {
      Limit limit = seen == null ? Limit.TRIED : seen.limit;
      return new Estimate(limit, experiments.ceiling(), true);
    } else if (seen != null) {
      return seen;
    } else if (finishes && needed <= workers) {
      return new Estimate(Limit.ENOUGH_THREADS, workers, false);
    } else if (workers >= experiments.ceiling()) {
      return new Estimate(Limit.TRIED, workers, false);
    } else if (!profile.isTelling() || !finishes) {
      Limit limit = profile.isTelling() ? Limit.NOTHING_FINISHES : Limit.UNKNOWN;
      return new Estimate(limit, Gauges.UNKNOWN, false);
    }
    boolean certain = sharesNothing(profile, demand);
    double forCpus = Math.max(workers + 1, Math.rint(cpus() / profile.shareOf(Wait.Kind.CPU)));
    double size = Math.min(Math.min(needed, forCpus), certain ? LARGEST_SIZE : 2.0 * workers);
    return new Estimate(
        certain ? Limit.THREADS : Limit.PERHAPS_THREADS,
        Math.min(wholeWorkers(size), experiments.ceiling()),
        false);
  }

  /** A batch has no rate to size for. The application has said how many threads it may use. */
  private double neededFor(Reading reading, Demand demand, int workers, int heldWorkers) {
    return backlog.kind() == Backlog.Kind.BATCH
        ? Math.min(reading.settings.maximumPoolSize(), (double) workers + demand.backlog)
        : heldWorkers + demand.workersToCatchUp(workers);
  }

  private @Nullable Estimate behindBottleneck(
      Reading reading,
      Profile profile,
      int workers,
      boolean finishes,
      boolean awaitsSaturatedPool) {
    Estimate useful =
        bottleneck.find(
            profile, reading.activeCount, workers, experiments.last() != null, awaitsSaturatedPool);
    if (useful == null) {
      return null;
    }
    // Shares are samples, so a size comes down by halves. Without a queue it would reject tasks.
    int least = finishes && reading.queueKind != QueueKind.HAND_OFF ? (workers + 1) / 2 : workers;
    int size = Math.max(useful.size, Math.max(least, experiments.floor()));
    // A small step down is not worth the risk that it is only the error of sampling.
    return new Estimate(useful.limit, size < workers * NEARLY_ALL ? size : workers, false);
  }

  /** A sleep ends on time however many threads sleep, unless it stands in for a real service. */
  private boolean sharesNothing(Profile profile, Demand demand) {
    return profile.shareOf(Wait.Kind.SLEEP) + profile.shareOf(Wait.Kind.CPU) >= NEARLY_ALL
        && !baseline.isFarExceededBy(demand.runTime)
        && !experiments.callsForSmallSteps();
  }

  public static int cpus() {
    return Runtime.getRuntime().availableProcessors();
  }

  private static int wholeWorkers(double workers) {
    return (int) Math.max(1, Math.min(Math.ceil(workers), LARGEST_SIZE));
  }
}
