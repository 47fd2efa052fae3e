package dev.pooltune.core.stats;

import java.util.Random;

/** Time that a test moves, and seeded dice. */
class SimulatedClock extends ClockAndDice {
  private final Random random;
  long now;

  SimulatedClock() {
    this(7);
  }

  SimulatedClock(int seed) {
    random = new Random(seed);
  }

  @Override
  long now() {
    return now;
  }

  @Override
  int randomInt() {
    return random.nextInt();
  }
}
