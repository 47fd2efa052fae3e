package dev.pooltune.core.stats;

import java.util.concurrent.TimeUnit;

/**
 * Decides how many events are worth a reading of the clock: all of them up to a given rate, and a
 * random share beyond that. The pick is made before the event, so it cannot favour short or long
 * ones.
 */
final class SamplingRate {
  /** The share halves after this many samples, so the error of a burst stays near 5%. */
  private static final int SAMPLES_PER_ROUND = Probes.MOST;

  private static final long RELAX_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(640);

  private final ClockAndDice dice;
  private final long roundNanos;
  private final int largestStride;

  /** One event in this many is picked. A power of two. Any recent value serves, so it is plain. */
  private int stride = 1;

  // Races between samplers lose a count or end a round twice, which only shifts the stride.
  private int samplesThisRound;
  private long roundStartedNanos;

  /** {@code samplesPerSecond} is at least 500, so that a round ends before the rate is relaxed. */
  SamplingRate(int samplesPerSecond, int largestStride, ClockAndDice dice) {
    this.largestStride = largestStride;
    this.roundNanos = TimeUnit.SECONDS.toNanos(SAMPLES_PER_ROUND) / samplesPerSecond;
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

  /** A gap within half of {@code mean}: uneven enough not to fall in step with a pattern. */
  int nearlyEvenGap(int mean) {
    return mean == 1 ? 1 : mean / 2 + (int) (dice.randomFraction() * (mean + 1));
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
    boolean tooMany = nowNanos - roundStartedNanos < roundNanos;
    startRound(tooMany ? Math.min(largestStride, stride * 2) : stride, nowNanos);
  }

  /** Samples more if events have slowed. Also called on a timer, as few may be picked by then. */
  void relax(long nowNanos) {
    long elapsed = nowNanos - roundStartedNanos;
    if (elapsed > RELAX_AFTER_NANOS) {
      long events = (long) samplesThisRound * stride;
      long fitting = events * roundNanos / elapsed / SAMPLES_PER_ROUND;
      startRound(Integer.highestOneBit((int) Math.max(1, Math.min(fitting, stride))), nowNanos);
    }
  }

  private void startRound(int newStride, long nowNanos) {
    stride = newStride;
    samplesThisRound = 0;
    roundStartedNanos = nowNanos;
  }
}
