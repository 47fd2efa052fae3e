package dev.pooltune.core.sizing;

import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;

/** What limits a pool that has more work than it can do, and the size that follows from that. */
public final class Estimate {
  /** A maximum from here up is a way to say "no limit". */
  public static final int UNLIMITED = 32_767;

  /** What sets the throughput. */
  public enum Limit {
    /** The workers cannot be seen, or have not been yet. */
    UNKNOWN,
    /** No task has finished lately, so there is nothing to reckon with. */
    NOTHING_FINISHES,
    /** A change of size is still being measured. */
    MEASURING,
    /** A lock, a semaphore or a connection pool. */
    RESOURCE,
    /** Another pool, which is itself saturated. */
    OTHER_POOL,
    CPU,
    /** Something unseen: more threads were tried, and bought nothing. */
    TRIED,
    /** Nothing any more. */
    ENOUGH_THREADS,
    /** The threads, unless what they wait for is shared. Only trying can tell. */
    PERHAPS_THREADS,
    THREADS;

    /** Whether it is known that more threads cannot help. */
    public boolean isBeyondThreads() {
      return this == RESOURCE || this == OTHER_POOL || this == CPU || this == TRIED;
    }
  }

  public final Limit limit;

  /** Or {@link Gauges#UNKNOWN}. */
  public final int size;

  /** Whether that size undoes a change that did harm, or no good. */
  public final boolean goesBack;

  Estimate(Limit limit, int size, boolean goesBack) {
    this.limit = limit;
    this.size = size;
    this.goesBack = goesBack;
  }

  /** Whether it is the maximum that limits the pool, rather than the core size. */
  public static boolean byMaximum(Reading reading) {
    return reading.queueKind.limitingSize() == Setting.MAXIMUM_POOL_SIZE;
  }

  /** The value of the size that limits the pool. */
  public static int sizeOf(Reading reading) {
    return (Integer) reading.settings.get(reading.queueKind.limitingSize());
  }

  /** The workers that the pool has, or would start before it lets a task wait. */
  public static int workersOf(Reading reading) {
    Settings settings = reading.settings;
    boolean upToMaximum =
        byMaximum(reading) && settings.maximumPoolSize() < UNLIMITED && reading.backlog <= 0;
    return Math.max(
        reading.poolSize, upToMaximum ? settings.maximumPoolSize() : settings.corePoolSize());
  }
}
