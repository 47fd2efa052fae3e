package dev.pooltune.core.stats;

import java.util.concurrent.ThreadLocalRandom;

/** The time and the random numbers that sampling depends on, which a simulation replaces. */
class ClockAndDice {
  static final ClockAndDice REAL = new ClockAndDice();

  static {
    // Initialized now, while the pool is being made, so that they cannot fail between taking a task
    // and running it.
    ThreadLocalRandom unused = ThreadLocalRandom.current();
    double unusedToo = StrictMath.log1p(0);
  }

  long now() {
    return System.nanoTime();
  }

  /** Above 0 and below 1. */
  final double randomFraction() {
    return (Integer.toUnsignedLong(randomInt()) + 0.5) * 0x1p-32;
  }

  int randomInt() {
    return ThreadLocalRandom.current().nextInt();
  }
}
