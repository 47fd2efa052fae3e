package dev.pooltune.agent.jdk;

import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.PooltuneWatcher;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Finds the JDK's pools that were made before the agent came. They keep the JDK's engine. */
final class OlderPools extends PoolFinder {
  private final Reach reach;

  /** Marks the workers that have reported their pool, so that each task costs one look-up. */
  private final ThreadLocal<Boolean> reported = new ThreadLocal<>();

  OlderPools(PoolRegistry registry, Reach reach) {
    super(registry);
    this.reach = reach;
  }

  void install() {
    PooltuneHooks.olderPoolWatchers = this::watcherOf;
    PooltuneHooks.olderPoolListener = this::working;
    searchThreads();
  }

  @Override
  protected @Nullable Object poolOf(Thread thread) {
    return WorkerTrail.poolOf(thread, ExecutorShape.WORKER.replace('/', '.')::equals);
  }

  private @Nullable PooltuneWatcher watcherOf(Object pool) {
    ManagedPool managed = registry.findForeign(pool);
    if (managed == null || !(managed.view() instanceof ObservedPool)) {
      return null;
    }
    ObservedPool view = (ObservedPool) managed.view();
    // The pool can be found a moment before add() gets to say this, and a setter must not be lost.
    view.managedAs(managed);
    return view.newWatcher();
  }

  /**
   * Who made the pool is no longer on any stack, but these libraries have factories of their own.
   */
  private static @Nullable String schedulerLibraryOf(ThreadPoolExecutor pool) {
    String factory = ExecutorFields.threadFactory(pool).getClass().getName();
    if (factory.endsWith(".scheduler.ReactorThreadFactory")) {
      return "reactor";
    }
    return factory.endsWith(".schedulers.RxThreadFactory") ? "rxjava" : null;
  }

  private void working(Object pool) {
    if (reported.get() == null) {
      reported.set(true);
      announced(pool);
      PooltuneHooks.report(pool, PooltuneHooks.WORKS);
    }
  }

  @Override
  protected boolean add(Object executor, Thread worker) {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) executor;
    Origin origin = Origin.ofThread(worker.getName());
    if (reach != Reach.PUBLIC_METHODS && PooltunePoolSlot.wasSeen(ExecutorFields.control(pool))) {
      return false;
    }
    if (NewPools.skips(registry, log, origin)) {
      return false;
    }
    String scheduler = reach == Reach.PUBLIC_METHODS ? null : schedulerLibraryOf(pool);
    if (scheduler != null) {
      SchedulerPool.add(
          registry,
          scheduler,
          ExecutorFields.threadFactory(pool),
          origin,
          new ObservedPool(pool, worker),
          false);
      return false;
    }
    if (reach == Reach.PUBLIC_METHODS) {
      registry.addForeign(pool, PublicPool.of(pool, worker), origin);
    } else {
      ObservedPool view = new ObservedPool(pool, worker);
      view.managedAs(registry.addForeign(pool, view, origin));
    }
    NewPools.explain(log, origin, "observed: it is older than the agent");
    return true;
  }
}
