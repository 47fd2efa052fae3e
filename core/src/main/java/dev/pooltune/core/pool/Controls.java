package dev.pooltune.core.pool;

import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How a pool can be changed. It holds no rule of ours: it says what it can do, and does as it is
 * told. There are two kinds:
 *
 * <ul>
 *   <li>A pool that {@linkplain #reportsApplicationSetters reports} the application's setters
 *       implements {@link #store} and {@link #react}.
 *   <li>Any other implements only {@link #write}. Its owner hands each reading of its settings to
 *       {@code Tuning.found}, which is how the application's changes are learned.
 * </ul>
 *
 * <p>Only {@link #write}, {@link #react}, {@link #prestartCoreThreads} and {@link #purge} may run
 * the host's code. The other methods are called under the tuning lock, so they must not call even a
 * getter of the host's: they answer from fields, noted when the pool was found or last read.
 */
public interface Controls {
  QueueKind queueKind();

  /** Why this pool can never change a setting, as a sentence; null if it can. */
  @Nullable String whyFixed(Setting setting);

  /**
   * Why this pool cannot take these values now, with the remedy; null if it can. A line of the
   * settings file that is refused here is tried again at each tick.
   */
  default @Nullable String whyRefused(Settings wanted) {
    return null;
  }

  /** What the operator must know of the maximum that was just written, as a sentence; or null. */
  default @Nullable String remarkOnMaximum() {
    return null;
  }

  /** Whether a pool whose creation was not seen has turned out to be a single-thread executor. */
  default boolean provedSingleThreaded() {
    return false;
  }

  /** Whether the queue's capacity can rise above the one that the application gave it. */
  default boolean queueCanGrow() {
    return queueKind() == QueueKind.RESIZABLE;
  }

  /** Whether each of the application's setter calls is reported to the tuning. */
  default boolean reportsApplicationSetters() {
    return false;
  }

  /** First half of a change: takes these values, and leaves the others. It starts no thread. */
  default void store(Overrides values) {
    throw new UnsupportedOperationException("This pool can be changed only through its setters.");
  }

  /**
   * Second half of a change: starts and wakes workers to suit what was stored. Called without the
   * tuning lock, on a thread with the traits of {@link #submitter}.
   */
  default void react(Settings before) {}

  /**
   * Calls the host's setters for these values, in an order that they accept, and starts workers for
   * any backlog. Called like {@link #react}, one call at a time.
   *
   * <p>It must leave the other settings alone. Even to write back a value that it has just read is
   * unsafe: the application may have meant that value for a moment only.
   *
   * @return the pool's settings, read afterwards, so that a value which the pool has rounded does
   *     not pass for a change by the application
   */
  default Settings write(Overrides values) {
    throw new UnsupportedOperationException("This pool cannot be changed through its setters.");
  }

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
