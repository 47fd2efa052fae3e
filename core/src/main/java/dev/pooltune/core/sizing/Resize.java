package dev.pooltune.core.sizing;

/**
 * One change of size, judged as an experiment. Run times alone cannot tell a slow network, where
 * threads help, from an overloaded database, where they hurt; whether throughput follows can.
 */
public final class Resize {
  /** What became of the throughput. */
  public enum Outcome {
    /** Work was not waiting at the smaller size, so size was not what set the throughput. */
    KEPT_UP,
    /** As many workers were busy as before. */
    NO_EFFECT,
    /** Too few tasks finished to tell. */
    UNCLEAR,
    FOLLOWED,
    /** It rose, but by much less than the number of workers. */
    PARTLY_FOLLOWED,
    DID_NOT_FOLLOW,
    /** Fewer workers did as much. */
    HELD,
    FELL
  }

  /** Throughput has followed if it gained this share of what the workers gained. */
  private static final double FOLLOWING = 0.7;

  /** Less than this is no change worth going by. */
  private static final double LEAST_CHANGE = 0.1;

  public final int from;
  public final int to;
  public final double perSecondBefore;
  public final double perSecondAfter;
  public final Outcome outcome;

  /** Whether the larger size was seen to have workers that bought nothing. */
  final boolean foundLimit;

  /** The fewest workers that should get the better of the two throughputs. */
  final int usefulWorkers;

  /** Whether work waited at the smaller size, and more workers were busy at the larger. */
  final boolean comparable;

  // How many more workers the larger size had, how much more it did, and that figure's standard
  // error, each as a share of the smaller size's.
  private final double moreWorkers;
  private final double gain;
  private final double error;

  /** Whether the larger size did clearly more. */
  final boolean gained;

  Resize(int from, int to, Throughput before, Throughput after) {
    this.from = from;
    this.to = to;
    perSecondBefore = before.perSecond;
    perSecondAfter = after.perSecond;
    boolean grew = to > from;
    Throughput small = grew ? before : after;
    Throughput large = grew ? after : before;
    moreWorkers = large.busyWorkers / small.busyWorkers - 1;
    gain = large.perSecond / small.perSecond - 1;
    error = Math.max(1, 1 + gain) * Math.hypot(small.error, large.error);
    gained = gain > Math.max(error, LEAST_CHANGE);
    comparable = small.atCapacity && moreWorkers >= LEAST_CHANGE;

    foundLimit = comparable && gain + error < FOLLOWING * moreWorkers;
    double withGain = Math.min(large.busyWorkers, small.busyWorkers * (1 + gain + LEAST_CHANGE));
    usefulWorkers = (int) Math.max(1, Math.round(gained ? withGain : small.busyWorkers));
    if (!small.atCapacity) {
      outcome = Outcome.KEPT_UP;
    } else if (grew && !foundLimit && !large.atCapacity) {
      outcome = Outcome.FOLLOWED;
    } else if (!comparable) {
      outcome = Outcome.NO_EFFECT;
    } else if (!gained && !foundLimit) {
      outcome = Outcome.UNCLEAR;
    } else if (!grew) {
      outcome = gained ? Outcome.FELL : Outcome.HELD;
    } else if (foundLimit) {
      outcome = gained ? Outcome.PARTLY_FOLLOWED : Outcome.DID_NOT_FOLLOW;
    } else {
      outcome = Outcome.FOLLOWED;
    }
  }

  /** Whether the larger size more likely than not made use of its workers. */
  boolean hasFollowed() {
    return gain >= FOLLOWING * moreWorkers;
  }

  /** Whether to measure for longer would hardly change that answer. */
  boolean isClear() {
    return !comparable || Math.abs(gain - FOLLOWING * moreWorkers) > 2 * error;
  }
}
