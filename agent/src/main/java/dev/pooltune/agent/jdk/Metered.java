package dev.pooltune.agent.jdk;

import dev.pooltune.core.stats.PoolMeter;
import org.jspecify.annotations.Nullable;

/** The view of a pool on another engine, whose threads report to {@link Metering}. */
interface Metered {
  /** Null if this pool's threads report nothing. */
  @Nullable PoolMeter meter();

  /** Called by a submitter, before the engine has the task. */
  default void offered(Runnable task) {
    PoolMeter meter = meter();
    if (meter != null) {
      meter.offered(task);
    }
  }

  /**
   * Called by a worker between tasks, with the value at a place where its engine can be steered.
   * Returns that value, or another of its class that has the worker leave.
   */
  default Object steer(Object value) {
    return value;
  }

  /** False for a job that only keeps the engine going, like a selector's loop. Must be quick. */
  default boolean isTask(Object job) {
    return true;
  }
}
