package dev.pooltune.core.sizing;

import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.Estimate.Limit;
import org.jspecify.annotations.Nullable;

/** Reads from one pool's profiles what more threads would only stand in line for. */
final class Bottleneck {
  static final double NEARLY_ALL = 0.9;

  /** With this share of the workers in line for something, further ones would only join them. */
  private static final double IN_LINE = 0.2;

  /**
   * After a step down from there, it stays so down to this share, or a good size would be told to
   * grow.
   */
  private static final double STILL_IN_LINE = 0.08;

  /** A size behind a bottleneck keeps some workers in line, so that it is never left idle. */
  private static final double HEADROOM = 1.3;

  /** The largest size at which the workers have stood in line, for as long as they do. */
  private int inLineAtWorkers;

  /** The limit and the workers that are of use behind it; null if the profile shows none. */
  @Nullable Estimate find(
      Profile profile, int busy, int workers, boolean wasResized, boolean awaitsSaturatedPool) {
    if (!profile.isTelling()) {
      return null;
    }
    double inLine = profile.shareOf(wait -> wait.kind.isLimited());
    double computing = busy * profile.shareOf(Wait.Kind.CPU);
    // One standard error of a share is at most this, and a few samples must not decide by chance.
    double error = 0.5 / Math.sqrt(profile.samples);
    boolean staysInLine = inLineAtWorkers >= workers && inLine >= STILL_IN_LINE;
    boolean isInLine = inLine - error >= IN_LINE || (staysInLine && wasResized);
    inLineAtWorkers = isInLine ? Math.max(inLineAtWorkers, workers) : 0;
    if (isInLine) {
      return useful(Limit.RESOURCE, busy * (1 - inLine) * HEADROOM);
    } else if (awaitsSaturatedPool && profile.shareOf(Wait.Kind.FUTURE) >= IN_LINE) {
      return useful(Limit.OTHER_POOL, workers);
    } else if (computing >= Estimator.cpus() * NEARLY_ALL) {
      return useful(Limit.CPU, Estimator.cpus() + (busy - computing) * HEADROOM);
    }
    return null;
  }

  private static Estimate useful(Limit limit, double workers) {
    return new Estimate(limit, (int) Math.round(workers), false);
  }
}
