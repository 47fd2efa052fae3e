package dev.pooltune.core.stats;

/**
 * Picks which of a stream of arriving tasks to look at. It goes by count and never by the clock,
 * which would favour the first task after a pause. Like its countdown, it takes no lock.
 */
final class ArrivalSampler {
  /** Fewer than of run times, since the submitter pays for them. */
  private static final int SAMPLES_PER_SECOND = 500;

  /** Keeps to that rate up to 65 million tasks a second. */
  private static final int LARGEST_STRIDE = 1 << 17;

  /**
   * While a probe is out in a queue of unknown order, every task is compared with it. So racing
   * workers get this many times fewer, and mostly have none to look for.
   */
  private static final int RACING_RARITY = 8;

  final Countdown countdown;

  private final SamplingRate rate;
  private final QueueOrder order;
  private final Pace pace;
  private final ClockAndDice clock;
  private int passedOver;

  ArrivalSampler(QueueOrder order, Pace pace, ClockAndDice clock) {
    this.order = order;
    this.pace = pace;
    this.clock = clock;
    this.rate = new SamplingRate(SAMPLES_PER_SECOND, LARGEST_STRIDE, clock);
    this.countdown = Countdown.tallying(rate);
  }

  /** How many arrivals the one that the countdown has picked stands for, or 0 to pass it over. */
  int weigh() {
    int weight = passedOver + countdown.restart();
    rate.sampled(clock.now());
    boolean tooSoon =
        order == QueueOrder.UNKNOWN && pace.isRacing() && weight < RACING_RARITY * rate.stride();
    passedOver = tooSoon ? weight : 0;
    return tooSoon ? 0 : weight;
  }

  /** The arrivals so far that the next sample will stand for. */
  int unsampled() {
    return passedOver + countdown.passed();
  }

  /** Called about once a second. */
  void followRate(long now) {
    rate.relax(now);
    countdown.followRate();
    if (!pace.isRacing()) {
      // The end of a flood must not lend its weight to a task that comes much later.
      passedOver = 0;
    }
  }
}
