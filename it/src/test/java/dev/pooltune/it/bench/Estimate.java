package dev.pooltune.it.bench;

import java.util.Arrays;
import org.openjdk.jmh.util.ListStatistics;

/** A mean with its 95% confidence interval (Student's t), which is NaN below three samples. */
record Estimate(double mean, double low, double high) {
  static Estimate arithmetic(double[] samples) {
    ListStatistics statistics = new ListStatistics(samples);
    double[] interval = statistics.getConfidenceIntervalAt(0.95);
    return new Estimate(statistics.getMean(), interval[0], interval[1]);
  }

  static Estimate geometric(double[] samples) {
    Estimate logarithm = arithmetic(Arrays.stream(samples).map(Math::log).toArray());
    return new Estimate(
        Math.exp(logarithm.mean), Math.exp(logarithm.low), Math.exp(logarithm.high));
  }

  boolean hasInterval() {
    return !Double.isNaN(low);
  }
}
