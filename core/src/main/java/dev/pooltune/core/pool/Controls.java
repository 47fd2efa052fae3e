package dev.pooltune.core.pool;

import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How a pool can be changed. It holds no rule of ours: it says what it can do, and does as it is
 * told.
 *
 * <p>Only {@link #react}, {@link #prestartCoreThreads} and {@link #purge} may run the host's code.
 * The other methods are called under the tuning's lock, and never block.
 */
public interface Controls {
  QueueKind queueKind();

  /** Why this pool can never change a setting, as a sentence; null if it can. */
  @Nullable String whyFixed(Setting setting);

  /** Why this pool's own setters would refuse these values, with the remedy. Never blocks. */
  default @Nullable String whyRefused(Settings wanted) {
    return null;
  }

  /** Whether the queue's capacity can rise above the one that the application gave it. */
  default boolean queueCanGrow() {
    return queueKind() == QueueKind.RESIZABLE;
  }

  /**
   * Whether each of the application's setter calls is reported to the tuning. If not, the tuning
   * learns of them by finding {@link #settings} changed.
   */
  default boolean reportsApplicationSetters() {
    return false;
  }

  /**
   * First half of a change: takes the values. Called under the tuning's lock, so it must not block,
   * start a thread or run the host's code. A view that has only the host's setters remembers the
   * values here and calls those in {@link #react}.
   */
  void store(Settings settings);

  /**
   * Second half of a change: starts and wakes workers to suit what was stored. Called with no lock
   * held, on a thread with the traits of {@link #submitter}.
   */
  void react(Settings before);

  /** The traits of the application's threads that start this pool's workers. */
  ThreadTraits submitter();

  /** Starts all missing core workers, and returns how many. Called like {@link #react}. */
  default int prestartCoreThreads() {
    throw new UnsupportedOperationException("This pool cannot prestart threads.");
  }

  /** Removes cancelled futures from the queue. Called like {@link #react}. */
  default void purge() {
    throw new UnsupportedOperationException("This pool cannot purge its queue.");
  }
}
