package dev.pooltune.core.stats;

import java.util.concurrent.ThreadLocalRandom;

/** The time and the random numbers that sampling depends on, which a simulation replaces. */
class ClockAndDice {
  static final ClockAndDice REAL = new ClockAndDice();

  static {
    // Initialized now, while the pool is being made, so that it cannot fail between taking a task
    // and running it.
    ThreadLocalRandom unused = ThreadLocalRandom.current();
  }

  long now() {
    return System.nanoTime();
  }

  int randomInt() {
    return ThreadLocalRandom.current().nextInt();
  }
}
