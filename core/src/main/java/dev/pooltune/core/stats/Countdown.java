package dev.pooltune.core.stats;

/**
 * Counts down to the next sample, so that an event that is not sampled costs one decrement. Threads
 * may share one without a lock: a lost update only moves a sample.
 */
public final class Countdown {
  private final SamplingRate rate;
  private final boolean tallies;
  private int left;
  private int drawnAtStride;
  private int weight;

  private Countdown(SamplingRate rate, boolean tallies) {
    this.rate = rate;
    this.tallies = tallies;
    draw();
  }

  /** Gives every event the same chance, even in a count that ends after a few of them. */
  static Countdown memoryless(SamplingRate rate) {
    return new Countdown(rate, false);
  }

  /** Each pick stands for exactly the events since the last, so the weights add up to the count. */
  static Countdown tallying(SamplingRate rate) {
    return new Countdown(rate, true);
  }

  /** Counts an event. After true, the caller must call {@link #restart}. */
  public boolean picks() {
    return --left <= 0;
  }

  /** Returns the number of events that the picked one stands for. */
  int restart() {
    int picked = weight;
    draw();
    return picked;
  }

  /** Of a tally, the events since its last pick. */
  int passed() {
    return Math.max(0, weight - left);
  }

  /** Gives up a long count that was drawn before events slowed down. Any thread may call it. */
  void followRate() {
    // A racing decrement can bring back the count that an earlier call gave up.
    if (drawnAtStride > rate.stride() || (tallies && left > weight)) {
      draw();
    }
  }

  private void draw() {
    int stride = rate.stride();
    int gap = tallies ? rate.nearlyEvenGap(stride) : rate.randomGap(stride);
    drawnAtStride = stride;
    weight = tallies ? gap : stride;
    left = gap;
  }
}
