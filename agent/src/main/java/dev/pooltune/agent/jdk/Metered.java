package dev.pooltune.agent.jdk;

import dev.pooltune.core.stats.PoolMeter;
import org.jspecify.annotations.Nullable;

/** The view of a pool on another engine, whose threads report to {@link Metering}. */
interface Metered {
  /** Null if this pool's threads report nothing. */
  @Nullable PoolMeter meter();

  /** False for a job that only keeps the engine going, like a selector's loop. Must be quick. */
  default boolean isTask(Object job) {
    return true;
  }
}
