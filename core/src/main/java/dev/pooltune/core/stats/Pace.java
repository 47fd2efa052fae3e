package dev.pooltune.core.stats;

/** How fast a pool's workers are going, which decides how much measuring they can afford. */
final class Pace {
  private static final int RUNS_TIMED_PER_SECOND = 2_000;

  /** Bounds the tasks that go untimed when a flood gives way to slow ones. */
  private static final int LARGEST_STRIDE = 4_096;

  /** Reached at a million tasks a second, after some 330,000, and kept down to half that rate. */
  private static final int FLOOD_STRIDE = 1_024;

  /** Finding a task by its identity hash takes about 20 ns, which would slow a shorter one. */
  private static final long NEARLY_EMPTY_NANOS = 500;

  private static final int LARGEST_LEAD = 16;

  final SamplingRate rate;

  /** Of nearly empty tasks over others, lately. Unlike a mean, it survives a preempted worker. */
  private int nearlyEmptyLead;

  Pace(ClockAndDice clock) {
    this.rate = new SamplingRate(RUNS_TIMED_PER_SECOND, LARGEST_STRIDE, clock);
  }

  /** Called for each timed task. Racing workers may lose a vote. */
  void timed(long runNanos, long now) {
    rate.sampled(now);
    int lead = nearlyEmptyLead + (runNanos < NEARLY_EMPTY_NANOS ? 1 : -1);
    if (Math.abs(lead) <= LARGEST_LEAD) {
      nearlyEmptyLead = lead;
    }
  }

  /** One task in this many is timed: 1 for each 1,000 to 2,000 tasks a second. */
  int stride() {
    return rate.stride();
  }

  boolean isFlooded() {
    return stride() >= FLOOD_STRIDE;
  }

  /** Whether the flood is of tasks so short that nearly all of the time goes on the queue. */
  boolean isRacing() {
    return isFlooded() && nearlyEmptyLead > 0;
  }
}
