package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.ALLOW_CORE_THREAD_TIME_OUT;
import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.KEEP_ALIVE_TIME;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.QUEUE_CAPACITY;

import dev.pooltune.core.pool.Controls;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.tuning.Change.Source;
import org.jspecify.annotations.Nullable;

/**
 * What an operator may do to one pool, from any source. The resulting settings are judged as a
 * whole, and only harm that is new is refused: whatever the application chose stays tunable.
 *
 * <p>Each {@code why} method returns the cause and the remedy, or null if it has no objection.
 */
public final class TuningRules {
  /**
   * A pool's last worker never leaves while tasks are queued. If it is a timed one and they are not
   * due, it wakes after every keep-alive time. This is the least that the JDK's scheduler uses.
   */
  private static final long SHORTEST_POLL_NANOS = 10_000_000;

  private final Controls pool;
  private final boolean singleThreaded;
  private final int maxThreads;

  public TuningRules(Controls pool, boolean singleThreaded, int maxThreads) {
    this.pool = pool;
    this.singleThreaded = singleThreaded;
    this.maxThreads = maxThreads;
  }

  /** Why the pool can never change a setting. */
  public @Nullable String whyFixed(Setting setting) {
    String reason = pool.whyFixed(setting == Setting.AUTO_SIZE ? limitingSize() : setting);
    if (reason != null || setting != QUEUE_CAPACITY) {
      return reason;
    } else if (pool.queueKind() == QueueKind.HAND_OFF) {
      return "queueCapacity cannot change: this pool's queue holds no tasks. Raise maximumPoolSize.";
    } else if (pool.queueKind() == QueueKind.DELAYED) {
      return "queueCapacity cannot change: a scheduled pool must keep every task until it is due.";
    }
    return null;
  }

  /** Why the pool cannot go from one set of layers to another. */
  @Nullable String whyNot(Layers from, Layers to, int queueLength) {
    return whyNot(from.flatten(), to.flatten(), to.application, queueLength);
  }

  @Nullable String whyNot(Settings before, Settings after, Settings own, int queueLength) {
    String reason = null;
    for (Setting setting : Setting.values()) {
      if (reason == null && !after.get(setting).equals(own.get(setting))) {
        reason = whyFixed(setting);
      }
    }
    reason = reason != null ? reason : whyPromiseBreaks(after, own);
    reason = reason != null ? reason : whyInconsistent(before, after, own);
    reason = reason != null ? reason : whyTooManyThreads(before, after, own);
    reason = reason != null ? reason : whyRangeIsUnfit(after, own);
    reason = reason != null ? reason : whyQueueObjects(after, own);
    reason = reason != null || after.equals(own) ? reason : pool.whyRefused(after);
    return reason != null ? reason : whyTasksWouldBeLost(before, after, queueLength);
  }

  /** The one rule that can also stand in the way of going back to the application's values. */
  @Nullable String whyTasksWouldBeLost(Settings before, Settings after, int queueLength) {
    boolean worse = !discardsOldest(before) || after.queueCapacity() < before.queueCapacity();
    int capacity = after.queueCapacity();
    if (!discardsOldest(after) || !worse || capacity <= 0 || capacity >= queueLength) {
      return null;
    }
    return "DiscardOldest with a queueCapacity of "
        + capacity
        + " would drop "
        + (queueLength - capacity)
        + " of the "
        + queueLength
        + " queued tasks at once. Wait until the queue has drained, or use another policy.";
  }

  /**
   * The values to put in force. The application's calls are never refused for an override's sake,
   * so one that would do harm together with an override is held back for as long as that lasts.
   */
  Settings effective(Layers layers, Settings inForce, int queueLength) {
    Settings result = layers.flatten();
    if (!layers.hasOverrides()) {
      return result;
    }
    Settings own = layers.application;
    if (needsKeepAlive(result, own) && layers.sourceOf(KEEP_ALIVE_TIME) == Source.APPLICATION) {
      result = result.with(KEEP_ALIVE_TIME, inForce.keepAliveNanos());
    }
    if (needsKeepAlive(result, own)) {
      result = result.with(ALLOW_CORE_THREAD_TIME_OUT, false);
    }
    if (needsKeepAlive(result, own)) {
      result = result.with(CORE_POOL_SIZE, 1);
    }
    if (result.queueCapacity() < own.queueCapacity()
        && whyTasksWouldBeLost(inForce, result, queueLength) != null) {
      int room = discardsOldest(inForce) ? inForce.queueCapacity() : queueLength;
      result = result.with(QUEUE_CAPACITY, Math.min(room, own.queueCapacity()));
    }
    if (mostThreads(result) > Math.max(maxThreads, mostThreads(own))) {
      int held = Math.min(inForce.maximumPoolSize(), maxThreads);
      result = result.with(MAXIMUM_POOL_SIZE, Math.max(result.corePoolSize(), held));
    }
    return result;
  }

  Setting limitingSize() {
    return pool.queueKind().limitingSize();
  }

  /** The values for an automatic size, or for the next larger one that the pool does not refuse. */
  Overrides nearestSizes(int size, SizeRange range, Layers layers) {
    for (int tried = size; tried <= range.most; tried++) {
      Overrides sizes = sizesFor(tried);
      if (pool.whyRefused(layers.with(Source.AUTO, sizes).flatten()) == null) {
        return sizes;
      }
    }
    return Overrides.NONE;
  }

  /** The maximum follows a core size, since only that makes workers leave under a backlog. */
  private Overrides sizesFor(int size) {
    Overrides sizes = Overrides.NONE.with(limitingSize(), size);
    return pool.whyFixed(MAXIMUM_POOL_SIZE) == null ? sizes.with(MAXIMUM_POOL_SIZE, size) : sizes;
  }

  /** How far the pool can really grow: a queue that is never full keeps it at the core size. */
  int mostThreads(Settings settings) {
    QueueKind kind = pool.queueKind();
    boolean neverFull =
        kind == QueueKind.DELAYED
            || (settings.queueCapacity() == Settings.UNBOUNDED
                && (kind == QueueKind.RESIZABLE || kind == QueueKind.FIXED));
    return Math.max(settings.corePoolSize(), neverFull ? 1 : settings.maximumPoolSize());
  }

  static boolean discardsOldest(Settings settings) {
    return settings.rejectionPolicy().equals(RejectionPolicy.DISCARD_OLDEST);
  }

  private @Nullable String whyPromiseBreaks(Settings after, Settings own) {
    if (!singleThreaded && !pool.provedSingleThreaded()) {
      return null;
    }
    String promise = "This pool is a single-thread executor, which promises one task at a time, ";
    if (after.corePoolSize() > 1
        || after.autoSize().most > 1
        || (after.maximumPoolSize() > 1 && after.maximumPoolSize() != own.maximumPoolSize())) {
      return promise + "so it cannot have a second thread. Only the application can change that.";
    } else if (after.rejectionPolicy().equals(RejectionPolicy.CALLER_RUNS)) {
      return promise + "and CallerRuns would run a second on the caller. Use another policy.";
    }
    return null;
  }

  private @Nullable String whyInconsistent(Settings before, Settings after, Settings own) {
    if (Layers.sizesCross(after) && !sameSizes(after, own)) {
      return "corePoolSize "
          + after.corePoolSize()
          + " is above maximumPoolSize "
          + after.maximumPoolSize()
          + ". Give a maximum that is at least the core size.";
    } else if (timesOutAtOnce(after) && !timesOutAtOnce(before) && !timesOutAtOnce(own)) {
      return "allowCoreThreadTimeOut cannot be on while keepAliveTime is 0."
          + " Set a keep-alive time above 0, or leave the core time-out off.";
    } else if (spins(after) && (!spins(before) || pollsFaster(after, before))) {
      return spins(own) && !pollsFaster(after, own)
          ? null
          : "A worker would spin while it waits for a scheduled task: the last one stays, and wakes"
              + " after every keep-alive time. Set a keepAliveTime of at least 10ms first, or"
              + " keep a core thread that does not time out.";
    }
    return null;
  }

  private @Nullable String whyTooManyThreads(Settings before, Settings after, Settings own) {
    String limit = maxThreads + " threads (the agent's option maxThreads)";
    String tooLarge = " would let the pool grow past " + limit + ". Use a smaller size.";
    if (passesLimit(after.corePoolSize(), before.corePoolSize(), own.corePoolSize())) {
      return "corePoolSize " + after.corePoolSize() + tooLarge;
    } else if (passesLimit(
        after.maximumPoolSize(), before.maximumPoolSize(), own.maximumPoolSize())) {
      return "maximumPoolSize " + after.maximumPoolSize() + tooLarge;
    } else if (passesLimit(reach(after), reach(before), reach(own))) {
      return "With a bounded queueCapacity and a maximumPoolSize of "
          + after.maximumPoolSize()
          + ", a full queue would start a thread for each task, past "
          + limit
          + ". Set a smaller maximumPoolSize first, or together with queueCapacity.";
    }
    return null;
  }

  private @Nullable String whyRangeIsUnfit(Settings after, Settings own) {
    SizeRange range = after.autoSize();
    if (!range.isOn() || range.equals(own.autoSize())) {
      return null;
    } else if (range.most > maxThreads) {
      return "autoSize "
          + range
          + " would let the pool grow past "
          + maxThreads
          + " threads (the agent's option maxThreads). Use a lower upper bound.";
    }
    return pool.whyRefused(new Layers(after).with(Source.AUTO, sizesFor(range.most)).flatten());
  }

  private @Nullable String whyQueueObjects(Settings after, Settings own) {
    QueueKind kind = pool.queueKind();
    if (kind == QueueKind.HAND_OFF && discardsOldest(after) && !discardsOldest(own)) {
      return "DiscardOldest would recurse without end on a queue that holds no tasks, such as a"
          + " SynchronousQueue. Use Abort, CallerRuns or Discard.";
    } else if (!pool.queueCanGrow() && after.queueCapacity() > own.queueCapacity()) {
      return "This pool's queue cannot hold more than its own capacity. Use a queueCapacity of at most "
          + own.queueCapacity()
          + ".";
    }
    return null;
  }

  private int reach(Settings settings) {
    return settings.autoSize().isOn() ? settings.autoSize().most : mostThreads(settings);
  }

  private boolean passesLimit(int after, int before, int own) {
    return after > maxThreads && after > before && after > own;
  }

  private boolean needsKeepAlive(Settings settings, Settings own) {
    return (timesOutAtOnce(settings) && !timesOutAtOnce(own)) || (spins(settings) && !spins(own));
  }

  private boolean spins(Settings settings) {
    return pool.queueKind() == QueueKind.DELAYED
        && (settings.corePoolSize() == 0 || settings.allowCoreThreadTimeOut())
        && settings.keepAliveNanos() < SHORTEST_POLL_NANOS;
  }

  private static boolean pollsFaster(Settings one, Settings other) {
    return one.keepAliveNanos() < other.keepAliveNanos();
  }

  private static boolean timesOutAtOnce(Settings settings) {
    return settings.allowCoreThreadTimeOut() && settings.keepAliveNanos() == 0;
  }

  private static boolean sameSizes(Settings one, Settings other) {
    return one.corePoolSize() == other.corePoolSize()
        && one.maximumPoolSize() == other.maximumPoolSize();
  }
}
