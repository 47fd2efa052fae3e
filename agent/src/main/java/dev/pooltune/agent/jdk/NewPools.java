package dev.pooltune.agent.jdk;

import dev.pooltune.core.executor.ExecutorPool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.support.Log;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.PooltuneWatcher;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Swaps, observes or skips each pool as its constructor ends. A subclass's constructor has not run
 * yet, so nothing overridable is called.
 */
public final class NewPools {
  final Reach reach;
  private final Options options;
  private final PoolRegistry registry;

  /**
   * For a scheduler's workers, and library pools that want no MBean. It is never started or
   * published.
   */
  private @Nullable PoolRegistry unlisted;

  NewPools(Options options, PoolRegistry registry, Reach reach) {
    this.options = options;
    this.registry = registry;
    this.reach = reach;
  }

  void manage(Object executor) {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) executor;
    if (reach == Reach.PUBLIC_METHODS) {
      managePublicly(pool);
      return;
    }
    ((PooltunePoolSlot) ExecutorFields.control(pool)).seen = true;
    Object factory = ExecutorFields.threadFactory(pool);
    @Nullable Object[] label = libraryLabel(factory);
    Origin origin = Origin.ofCaller(label == null ? factory : label[0], pool.getClass());
    if (label != null && label[1] != null) {
      origin = origin.withName((String) label[1]);
    }
    if (skips(registry, options.log(), origin)) {
      return;
    }
    String scheduler = origin.schedulerLibrary();
    if (OwnWorkersPool.describes(pool.getClass())) {
      registry.addForeign(pool, new OwnWorkersPool(pool, Thread.currentThread()), origin);
      explain(options.log(), origin, "observed: it has workers of its own");
    } else if (scheduler != null) {
      SchedulerPool.add(
          registry, scheduler, factory, origin, manage(pool, origin, unlisted()), true);
    } else {
      boolean listed = label == null || Boolean.TRUE.equals(label[2]);
      ExecutorPool view = manage(pool, origin, listed ? registry : unlisted());
      if (label != null && label.length > 3 && label[3] != null) {
        view.recordApplicationValue(Setting.AUTO_SIZE, Setting.AUTO_SIZE.parse((String) label[3]));
      }
    }
  }

  private ExecutorPool manage(ThreadPoolExecutor pool, Origin origin, PoolRegistry target) {
    PooltunePoolSlot slot = (PooltunePoolSlot) ExecutorFields.control(pool);
    // The engine is in place before the MBean is, since a client may start workers at once.
    ExecutorPool view;
    String outcome;
    if (reach == Reach.ENGINE) {
      SwappedPool swapped = SwappedExecutor.of(pool);
      swapped.install(slot);
      view = swapped;
      outcome =
          swapped.hasAdoptedQueue()
              ? "swapped, and its queue adopted"
              : "swapped, and its queue kept";
    } else {
      ObservedPool observed = new ObservedPool(pool, Thread.currentThread());
      Metering.install(registry);
      slot.watcher = observed.newWatcher();
      view = observed;
      outcome = options.swaps() ? "observed: another agent came first" : "observed: mode=observe";
    }
    try {
      view.managedAs(target.add(pool, view, origin));
    } catch (Throwable failure) {
      // Without its tuning the engine would ignore the setters. No worker exists yet.
      slot.engine = null;
      slot.watcher = PooltuneWatcher.NONE;
      throw failure;
    }
    explain(options.log(), origin, outcome);
    return view;
  }

  /** Each constructor in a chain of them reports the pool, as we cannot tell which is the last. */
  private void managePublicly(ThreadPoolExecutor pool) {
    if (registry.findForeign(pool) == null && PublicPool.canServe(pool)) {
      Origin origin = Origin.ofCaller(null, pool.getClass());
      if (!skips(registry, options.log(), origin)) {
        registry.addForeign(pool, PublicPool.of(pool, Thread.currentThread()), origin);
        explain(options.log(), origin, "observed: the JDK's class is unknown");
      }
    }
  }

  /** Whether a pool must be left alone, in which case it is counted and logged as skipped. */
  public static boolean skips(PoolRegistry registry, Log log, Origin origin) {
    boolean internal = origin.isJdkInternal();
    if (!internal && !registry.excludes(origin)) {
      return false;
    }
    registry.countSkipped();
    explain(log, origin, internal ? "skipped: it is the JDK's own" : "skipped: it is excluded");
    return true;
  }

  /** Says at debug level what became of a pool. */
  public static void explain(Log log, Origin origin, String outcome) {
    if (log.isDebug()) {
      log.debug("Pool " + origin.name() + " from " + origin.site() + " is " + outcome + ".");
    }
  }

  /**
   * The thread factory, name, MBean choice and autoSize that the library's builder passes, or null.
   */
  private static @Nullable Object @Nullable [] libraryLabel(Object factory) {
    // Not the whole name, which the build would relocate along with our own copy of the library.
    boolean labelled = factory.getClass().getName().endsWith(".pooltune.core.PoolLabel");
    return labelled ? (Object[]) ((Supplier<?>) factory).get() : null;
  }

  private synchronized PoolRegistry unlisted() {
    if (unlisted == null) {
      unlisted = new PoolRegistry(Options.defaults());
    }
    return unlisted;
  }
}
