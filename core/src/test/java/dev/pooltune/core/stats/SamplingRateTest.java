package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class SamplingRateTest {
  private final SamplingRate rate = new SamplingRate(new SimulatedClock());
  private final Countdown countdown = new Countdown(rate);
  private long now;
  private long samples;
  private long weights;

  @Test
  void picksEveryEventAtALowRate() {
    events(10_000, 1_000_000);

    assertThat(samples).isEqualTo(10_000);
  }

  @Test
  void picksFewAtAHighRateWhoseWeightsAddUpToAll() {
    events(20_000_000, 1_000);

    assertThat(samples).isLessThan(20 * 2_500);
    assertThat(weights).isCloseTo(20_000_000L, withinPercentage(5));
  }

  @Test
  void picksEveryEventAgainAfterAQuietSpell() {
    events(1_000_000, 100);
    assertThat(rate.stride()).isGreaterThan(100);

    rate.relax(now + SECONDS.toNanos(1));
    rate.relax(now + SECONDS.toNanos(2));

    countdown.followRate();
    samples = 0;
    events(10, 1_000_000);

    assertThat(samples).isEqualTo(10);
  }

  private void events(int count, long intervalNanos) {
    for (int event = 0; event < count; event++) {
      now += intervalNanos;
      int weight = countdown.picks() ? countdown.restart() : 0;
      if (weight != 0) {
        rate.sampled(now);
        samples++;
        weights += weight;
      }
    }
  }
}
