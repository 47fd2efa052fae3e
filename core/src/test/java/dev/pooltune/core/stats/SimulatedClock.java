package dev.pooltune.core.stats;

import java.util.Random;

/** Time that a test moves, and seeded dice. */
class SimulatedClock extends ClockAndDice {
  private final Random random = new Random(7);
  long now;

  @Override
  long now() {
    return now;
  }

  @Override
  int randomInt() {
    return random.nextInt();
  }
}
