package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimingsTest {
  private final Timings timings = new Timings();

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 9, 100, 10_000})
  void percentilesAreCloseToThoseOfTheSamples(int count) {
    Random random = new Random(count);
    long[] nanos =
        random.doubles(count, 7, 24).mapToLong(power -> (long) Math.exp(power)).toArray();
    Arrays.stream(nanos).forEach(sample -> timings.record(sample, 1, 0));
    Arrays.sort(nanos);

    for (int percentile : new int[] {50, 99}) {
      double exact = nanos[(count * percentile + 99) / 100 - 1] / 1e6;
      assertThat(timings.percentileMillis(percentile, 0)).isCloseTo(exact, withinPercentage(3.5));
    }
    assertThat(timings.percentileMillis(100, 0)).isEqualTo(nanos[count - 1] / 1e6);
  }

  @Test
  void aSampleCountsAsOftenAsItsWeight() {
    timings.record(1_000_000, 1000, 0);
    for (int sample = 0; sample < 100; sample++) {
      timings.record(50_000_000, 1, 0);
    }

    assertThat(timings.percentileMillis(50, 0)).isCloseTo(1, withinPercentage(3.5));
    assertThat(timings.totalCount()).isEqualTo(1100);
    assertThat(timings.totalMillis()).isEqualTo(6000);
  }

  @Test
  void aSampleIsKeptFor45SecondsAndGoneAfter60() {
    for (long at : new long[] {-SECONDS.toNanos(31), 0, SECONDS.toNanos(14)}) {
      Timings window = new Timings();
      window.record(5_000_000, 1, at);

      assertThat(window.percentileMillis(100, at + SECONDS.toNanos(45))).isEqualTo(5);
      assertThat(window.percentileMillis(100, at + SECONDS.toNanos(60))).isNaN();
    }
  }

  @Test
  void takesAnyDuration() {
    for (int sample = 0; sample < 20; sample++) {
      timings.record(-5, Integer.MAX_VALUE, 0);
      timings.record(DAYS.toNanos(400), 1, 0);
    }

    assertThat(timings.percentileMillis(50, 0)).isZero();
    assertThat(timings.percentileMillis(100, 0)).isEqualTo((double) DAYS.toMillis(400));
  }
}
