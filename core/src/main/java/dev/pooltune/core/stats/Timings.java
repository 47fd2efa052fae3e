package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sampled durations over the last 45 to 60 seconds, and running totals since the pool was made.
 *
 * <p>A sample's weight is the number of tasks that it stands for, so that a change in the sampling
 * rate moves no percentile. Percentiles are within about 3% of the samples'. Thread-safe.
 */
public final class Timings {
  private static final int SLICES = 4;
  private static final long SLICE_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final double NANOS_PER_MILLI = 1e6;

  @GuardedBy("this")
  private final @Nullable TimingSlice[] slices = new TimingSlice[SLICES];

  private volatile long totalCount;
  private volatile double totalNanos;

  /** Records a duration that ended at {@code nowNanos}, a reading of {@link System#nanoTime}. */
  public synchronized void record(long nanos, int weight, long nowNanos) {
    long duration = Math.max(0, nanos);
    long period = Math.floorDiv(nowNanos, SLICE_NANOS);
    int index = (int) Math.floorMod(period, (long) SLICES);
    TimingSlice slice = slices[index];
    if (slice == null || slice.period < period) {
      slice = new TimingSlice(period);
      slices[index] = slice;
    }
    slice.record(duration, weight);
    totalCount += weight;
    totalNanos += (double) duration * weight;
  }

  /** The duration that {@code percentile} of 100 recent tasks stayed within; NaN without any. */
  public double percentileMillis(double percentile) {
    return percentileMillis(percentile, System.nanoTime());
  }

  synchronized double percentileMillis(double percentile, long nowNanos) {
    dropOldSlices(nowNanos);
    return TimingSlice.percentileNanos(slices, percentile) / NANOS_PER_MILLI;
  }

  /** The number of tasks that all samples so far stand for. Takes no lock. */
  public long totalCount() {
    return totalCount;
  }

  /** Their summed durations. With {@link #totalCount}, differences give any interval's mean. */
  public double totalMillis() {
    return totalNanos / NANOS_PER_MILLI;
  }

  @GuardedBy("this")
  private void dropOldSlices(long nowNanos) {
    long oldest = Math.floorDiv(nowNanos, SLICE_NANOS) - (SLICES - 1);
    for (int index = 0; index < SLICES; index++) {
      TimingSlice slice = slices[index];
      if (slice != null && slice.period < oldest) {
        slices[index] = null;
      }
    }
  }
}
