package dev.pooltune.core.stats;

/**
 * Counts down to the next sample, so that an event that is not sampled costs one decrement. Threads
 * may share one without a lock: a lost update only moves a sample.
 */
final class Countdown {
  private static final int LEFT = 14;

  private final SamplingRate rate;

  /**
   * Only the middle is used. Each event writes it, so it must not share a cache line with the
   * objects that other threads read for each task.
   */
  private final int[] padded = new int[2 * LEFT + 2];

  private int drawnAtStride;

  Countdown(SamplingRate rate) {
    this.rate = rate;
    draw();
  }

  /** Counts an event. After true, the caller must call {@link #restart}. */
  boolean picks() {
    return --padded[LEFT] <= 0;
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
    padded[LEFT] = rate.randomGap(stride);
  }
}
