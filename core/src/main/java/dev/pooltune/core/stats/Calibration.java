package dev.pooltune.core.stats;

/**
 * Corrects the weights of waits in a queue whose tasks overtake each other.
 *
 * <p>Chance decides whether a backlog's few probes leave early or late, which would move its median
 * by a tenth and more. But the departures are counted. So samples weigh more while they account for
 * fewer tasks than have left, and less while they account for more.
 */
final class Calibration {
  /** A difference is made up over about this many samples. Fewer would drown their own weights. */
  private static final int HORIZON = 8;

  /** Tasks that reach the queue behind the pool's back must not add up to an endless debt. */
  private static final int MOST_HORIZONS_BEHIND = 4;

  private long accounted;

  /** No probe is out, so none could account for the tasks that have left. */
  synchronized void startAfresh(long departed) {
    accounted = departed;
  }

  /** The weight to record for a probe that has just left, given those that were out with it. */
  synchronized int weigh(Probe probe, Probe[] among, long departed) {
    if (among.length == 1) {
      startAfresh(departed);
      return probe.weight;
    }
    double usual = Math.max(1.0, (double) Probes.weightOf(among) / among.length);
    long span = (long) (HORIZON * usual);
    accounted = Math.max(accounted, departed - MOST_HORIZONS_BEHIND * span);
    accounted = Math.min(accounted, departed + span);
    double factor = 1 + (departed - accounted - usual) / span;
    int weight = (int) Math.max(1, Math.round(probe.weight * factor));
    accounted += weight;
    return weight;
  }
}
