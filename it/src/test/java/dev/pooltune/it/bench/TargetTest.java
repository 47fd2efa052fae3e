package dev.pooltune.it.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pooltune.it.bench.Target.Rule;
import dev.pooltune.it.bench.Target.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "GAIN, 2, 2.5, 2.1, 3, PASS",
    "GAIN, 2, 2.5, 1.9, 3, UNCONFIRMED",
    "GAIN, 2, 2.5, NaN, NaN, UNCONFIRMED",
    "GAIN, 2, 1.9, 1.5, 2.5, FAIL",
    "RATIO_AT_LEAST, 0.95, 1, 0.8, 1.2, PASS",
    "RATIO_AT_LEAST, 0.95, 0.9, 0.8, 1, WITHIN_NOISE",
    "RATIO_AT_LEAST, 0.95, 0.9, 0.86, 0.94, FAIL",
    "RATIO_AT_MOST, 1.1, 1.2, 1, 1.4, WITHIN_NOISE",
    "RATIO_AT_MOST, 1.1, 1.2, 1.15, 1.25, FAIL",
    "EXCESS_AT_MOST, 4096, 5000, NaN, NaN, FAIL"
  })
  void gainsMustRepeatAndParityFailsOnlyBeyondNoise(
      Rule rule, double limit, double mean, double low, double high, Verdict expected) {
    assertThat(rule.of(limit).judge(new Estimate(mean, low, high))).isEqualTo(expected);
  }

  @Test
  void ratiosAreAveragedAsLogarithms() {
    Estimate estimate = Estimate.geometric(new double[] {1, 2, 4});
    assertThat(estimate.mean()).isCloseTo(2, within(1e-9));
    // Student's t for two degrees of freedom is 4.303, and the deviation is one doubling.
    assertThat(estimate.high()).isCloseTo(2 * Math.pow(2, 4.303 / Math.sqrt(3)), within(0.01));
  }
}
