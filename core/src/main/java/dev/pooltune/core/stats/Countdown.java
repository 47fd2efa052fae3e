package dev.pooltune.core.stats;

/**
 * Counts down to the next sample, so that an event that is not sampled costs one decrement. Threads
 * may share one without a lock: a lost update only moves a sample.
 */
final class Countdown {
  private final SamplingRate rate;
  private int left;
  private int drawnAtStride;

  Countdown(SamplingRate rate) {
    this.rate = rate;
    draw();
  }

  /** Counts an event. After true, the caller must call {@link #restart}. */
  boolean picks() {
    return --left <= 0;
  }

  /** Returns the number of events that the picked one stands for. */
  int restart() {
    int weight = drawnAtStride;
    draw();
    return weight;
  }

  /** Gives up a long count that was drawn before events slowed down. Any thread may call it. */
  void followRate() {
    if (drawnAtStride > rate.stride()) {
      draw();
    }
  }

  private void draw() {
    int stride = rate.stride();
    drawnAtStride = stride;
    left = rate.randomGap(stride);
  }
}
