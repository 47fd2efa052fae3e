package dev.pooltune.core.stats;

import java.util.concurrent.TimeUnit;

/**
 * Decides how many events are worth a reading of the clock: all of them up to a given rate, and a
 * random share beyond that. The pick is made before the event, so it cannot favour short or long
 * ones.
 */
final class SamplingRate {
  /** The share halves after this many samples, so the error of a burst stays near 2%. */
  private static final int SAMPLES_PER_ROUND = 1_000;

  /** Allows 2,000 samples a second. */
  private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final long RELAX_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(900);

  /** Bounds the events that go unsampled when a flood gives way to slow ones. */
  private static final int LARGEST_STRIDE = 4_096;

  private final ClockAndDice dice;

  /** One event in this many is picked. A power of two. Any recent value serves, so it is plain. */
  private int stride = 1;

  // Races between samplers lose a count or end a round twice, which only shifts the stride.
  private int samplesThisRound;
  private long roundStartedNanos;

  SamplingRate(ClockAndDice dice) {
    this.dice = dice;
    this.roundStartedNanos = dice.now();
  }

  /**
   * The number of events up to the next sample, if each has one chance in {@code mean}. Such a gap
   * has no memory, so a count that is under way can be drawn again without bias.
   */
  int randomGap(int mean) {
    if (mean == 1) {
      return 1;
    }
    return 1 + (int) (Math.log(dice.randomFraction()) / Math.log1p(-1.0 / mean));
  }

  int stride() {
    return stride;
  }

  /** Called for each picked event. */
  void sampled(long nowNanos) {
    if (++samplesThisRound < SAMPLES_PER_ROUND) {
      relax(nowNanos);
      return;
    }
    boolean tooMany = nowNanos - roundStartedNanos < ROUND_NANOS;
    startRound(tooMany ? Math.min(LARGEST_STRIDE, stride * 2) : stride, nowNanos);
  }

  /** Samples more if events have slowed. Also called on a timer, as few may be picked by then. */
  void relax(long nowNanos) {
    long elapsed = nowNanos - roundStartedNanos;
    if (elapsed > RELAX_AFTER_NANOS) {
      long events = (long) samplesThisRound * stride;
      long fitting = events * ROUND_NANOS / elapsed / SAMPLES_PER_ROUND;
      startRound(Integer.highestOneBit((int) Math.max(1, Math.min(fitting, stride))), nowNanos);
    }
  }

  private void startRound(int newStride, long nowNanos) {
    stride = newStride;
    samplesThisRound = 0;
    roundStartedNanos = nowNanos;
  }
}
