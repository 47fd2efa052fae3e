package dev.pooltune.core.stats;

import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.IntCountsHistogram;
import org.jspecify.annotations.Nullable;

/** The samples of one period of a {@link Timings} window. Not thread-safe. */
final class TimingSlice {
  /** A histogram takes kilobytes, which a pool that runs a handful of tasks should not pay. */
  private static final int SAMPLES_BEFORE_HISTOGRAM = 8;

  /** Longer durations, over 19 hours, count as this one. It bounds a histogram at 3 KB. */
  private static final long LONGEST_NANOS = 1L << 46;

  /** Gives 16 buckets to each doubling. */
  private static final int DIGITS = 1;

  final long period;
  private final long[] firstNanos = new long[SAMPLES_BEFORE_HISTOGRAM];
  private final int[] firstWeights = new int[SAMPLES_BEFORE_HISTOGRAM];
  private int firstCount;
  private @Nullable IntCountsHistogram rest;
  private long maxNanos;

  TimingSlice(long period) {
    this.period = period;
  }

  void record(long nanos, int weight) {
    maxNanos = Math.max(maxNanos, nanos);
    long bounded = Math.min(nanos, LONGEST_NANOS);
    if (firstCount < SAMPLES_BEFORE_HISTOGRAM) {
      firstNanos[firstCount] = bounded;
      firstWeights[firstCount++] = weight;
      return;
    }
    if (rest == null) {
      // It grows with the longest duration, and so is mostly half its largest size.
      rest = new IntCountsHistogram(DIGITS);
    }
    // Its counts would overflow beyond 140 million tasks a second.
    if (rest.getTotalCount() + weight <= Integer.MAX_VALUE) {
      rest.recordValueWithCount(bounded, weight);
    }
  }

  /** A percentile over all the slices, or NaN if there are none. The 100th is exact. */
  static double percentileNanos(@Nullable TimingSlice[] slices, double percentile) {
    long max = -1;
    for (TimingSlice slice : slices) {
      max = slice == null ? max : Math.max(max, slice.maxNanos);
    }
    if (max < 0) {
      return Double.NaN;
    }
    if (percentile >= 100) {
      return (double) max;
    }
    Histogram all = new Histogram(1, LONGEST_NANOS, DIGITS);
    for (TimingSlice slice : slices) {
      if (slice != null) {
        slice.addTo(all);
      }
    }
    return Math.min((double) max, interpolate(all, percentile));
  }

  /**
   * Where samples are spread over the neighbouring buckets, they are taken to be spread over the
   * percentile's own too. Elsewhere they may all be alike, and its middle is the best guess.
   */
  private static double interpolate(Histogram all, double percentile) {
    long lowest = all.lowestEquivalentValue(all.getValueAtPercentile(percentile));
    long within = all.getCountAtValue(lowest);
    long fewestBeside =
        Math.min(
            all.getCountAtValue(Math.max(0, lowest - 1)),
            all.getCountAtValue(all.nextNonEquivalentValue(lowest)));
    if (lowest == 0 || fewestBeside * 2 < within) {
      return (double) all.medianEquivalentValue(lowest);
    }
    long below = all.getCountBetweenValues(0, lowest) - within;
    double share = (all.getTotalCount() * percentile / 100 - below) / within;
    return lowest + share * all.sizeOfEquivalentValueRange(lowest);
  }

  private void addTo(Histogram all) {
    for (int index = 0; index < firstCount; index++) {
      all.recordValueWithCount(firstNanos[index], firstWeights[index]);
    }
    // Not all.add(rest): verifying that call would load the histogram's classes at start-up.
    if (rest != null) {
      for (HistogramIterationValue bucket : rest.recordedValues()) {
        all.recordValueWithCount(bucket.getValueIteratedTo(), bucket.getCountAtValueIteratedTo());
      }
    }
  }
}
