package dev.pooltune.agent.jdk;

import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.Log;
import dev.pooltune.core.support.RunningJdk;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.PooltuneWatcher;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pools that were made before the agent came: at once where a live platform thread leads
 * to one, and otherwise when one of its workers next looks for a task. They keep the JDK's engine.
 */
final class OlderPools {
  private final PoolRegistry registry;
  private final Log log;
  private final Reach reach;
  private final SkippedPools skipped = new SkippedPools();

  /** Marks the workers that have reported their pool, so that each task costs one look-up. */
  private final ThreadLocal<Boolean> reported = new ThreadLocal<>();

  /** Pools that a thread is adding now. No lock is held meanwhile, as listeners run. */
  private final Set<Object> beingAdded =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  OlderPools(PoolRegistry registry, Log log, Reach reach) {
    this.registry = registry;
    this.log = log;
    this.reach = reach;
  }

  void install() {
    PooltuneHooks.olderPoolWatchers = this::watcherOf;
    PooltuneHooks.olderPoolListener = this::working;
    for (Thread thread : WorkerTrail.liveThreads()) {
      Object pool = WorkerTrail.poolOf(thread, ExecutorShape.WORKER.replace('/', '.')::equals);
      if (pool != null) {
        manage((ThreadPoolExecutor) pool, thread);
      }
    }
  }

  private @Nullable PooltuneWatcher watcherOf(Object pool) {
    ManagedPool managed = registry.findForeign(pool);
    if (managed == null || !(managed.view() instanceof ObservedPool)) {
      return null;
    }
    ObservedPool view = (ObservedPool) managed.view();
    // The pool can be found a moment before add() gets to say this, and a setter must not be lost.
    view.managedAs(managed);
    return new SetterWatcher((ThreadPoolExecutor) pool, view);
  }

  private void working(Object pool) {
    if (reported.get() == null) {
      reported.set(true);
      RunningJdk.privileged(() -> manage((ThreadPoolExecutor) pool, Thread.currentThread()));
    }
  }

  /** Returns whether the pool was added. */
  private boolean manage(ThreadPoolExecutor pool, Thread worker) {
    if (!beingAdded.add(pool)) {
      return false;
    }
    try {
      return registry.findForeign(pool) == null && !skipped.contains(pool) && add(pool, worker);
    } catch (RuntimeException | LinkageError failure) {
      log.warn("The pool of thread " + worker.getName() + " is left alone: " + failure);
      return false;
    } finally {
      beingAdded.remove(pool);
    }
  }

  private boolean add(ThreadPoolExecutor pool, Thread worker) {
    Origin origin = Origin.ofThread(worker.getName());
    if (reach != Reach.PUBLIC_METHODS && ExecutorFields.control(pool) instanceof PooltunePoolSlot) {
      return false;
    }
    if (NewPools.skips(registry, log, origin)) {
      skipped.add(pool);
      return false;
    }
    if (reach == Reach.PUBLIC_METHODS) {
      registry.addForeign(pool, new PublicPool(pool, worker), origin);
    } else {
      ObservedPool view = new ObservedPool(pool, worker);
      view.managedAs(registry.addForeign(pool, view, origin));
    }
    NewPools.explain(log, origin, "observed: it is older than the agent");
    return true;
  }
}
