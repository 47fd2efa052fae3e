package dev.pooltune.core.history;

import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.stats.Timings;

/** Turns one pool's running totals into a {@link Load} for each tick. Not thread-safe. */
public final class LoadMeter {
  private long nanos;
  private long completed;
  private long rejected;
  private long failed;
  private long waits;
  private double waitMillis;
  private long runs;
  private double runMillis;

  /** Begins a second before the first reading. */
  public LoadMeter(Reading first) {
    nanos = first.nanos - 1_000_000_000L;
    // The pool may have worked for days before it was found. Only the timed tasks are surely new.
    completed = Math.max(0, first.completed - Math.max(0, first.timedTasks));
  }

  public Load next(Reading reading) {
    // Ticks that were held up come in a bunch, and must not make a few tasks look like a flood.
    double seconds = Math.max(1, (reading.nanos - nanos) / 1e9);
    float[] figures = Load.unknownFigures();
    figures[Load.THREADS] = level(reading.poolSize);
    figures[Load.CORE] = level(reading.settings.corePoolSize());
    figures[Load.QUEUED] = level(reading.queueLength);
    figures[Load.COMPLETED] = rate(completed, reading.completed, seconds);
    figures[Load.REJECTED] = rate(rejected, reading.rejected, seconds);
    figures[Load.FAILED] = rate(failed, reading.failed, seconds);
    // One look a second misses short tasks, but a finished one proves that a worker was active.
    figures[Load.ACTIVE] =
        Math.max(level(reading.activeCount), figures[Load.COMPLETED] > 0 ? 1 : 0);
    figures[Load.WAIT] = waitMillis(reading);
    figures[Load.RUN] = mean(reading.timedMillis - runMillis, reading.timedTasks - runs);
    nanos = reading.nanos;
    completed = reading.completed;
    rejected = reading.rejected;
    failed = reading.failed;
    runs = reading.timedTasks;
    runMillis = reading.timedMillis;
    return new Load(figures);
  }

  /** The mean; or the oldest queued task's wait if longer, since a stalled queue ends no wait. */
  private float waitMillis(Reading reading) {
    Timings timings = reading.queueWaits;
    float mean = Float.NaN;
    if (timings != null) {
      long count = timings.totalCount();
      double millis = timings.totalMillis();
      mean = mean(millis - waitMillis, count - waits);
      waits = count;
      waitMillis = millis;
    }
    float oldest = (float) reading.oldestQueuedMillis;
    return oldest > (Float.isNaN(mean) ? 0 : mean) ? oldest : mean;
  }

  private static float level(int gauge) {
    return gauge < 0 ? Float.NaN : (float) gauge;
  }

  private static float rate(long before, long after, double seconds) {
    return before < 0 || after < 0 ? Float.NaN : (float) (Math.max(0, after - before) / seconds);
  }

  private static float mean(double millis, long count) {
    return count > 0 ? (float) (millis / count) : Float.NaN;
  }
}
