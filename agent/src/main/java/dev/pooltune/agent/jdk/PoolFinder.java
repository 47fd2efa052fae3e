package dev.pooltune.agent.jdk;

import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.Log;
import dev.pooltune.core.support.RunningJdk;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds pools whose constructors we did not see, through their workers: at once where a live
 * platform thread leads to a pool, and otherwise when a worker announces it.
 */
public abstract class PoolFinder {
  private static final long STEP_NANOS = 10_000_000;
  private static final int MOST_STEPS = 200;

  protected final PoolRegistry registry;
  protected final Log log;

  /** The pools that we leave alone, although their workers may announce them with each task. */
  private final List<WeakReference<Object>> skipped = new CopyOnWriteArrayList<>();

  /** Pools that a thread is adding now. No lock is held meanwhile, as listeners run. */
  private final Set<Object> beingAdded =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  protected PoolFinder(PoolRegistry registry) {
    this.registry = registry;
    this.log = registry.options().log();
    Metering.install(registry);
  }

  /** The pool of our kind that a thread leads to, if any. */
  protected abstract @Nullable Object poolOf(Thread thread);

  /** Registers a pool that the registry does not know. Returns false to leave it alone for good. */
  protected abstract boolean add(Object pool, Thread worker);

  public final void searchThreads() {
    for (Thread thread : Threads.live()) {
      Object pool = poolOf(thread);
      if (pool != null) {
        addOnce(pool, thread);
        Metering.found(registry, pool, thread);
      }
    }
  }

  /** Called on a worker's thread, which may have no permissions. */
  public final void announced(Object pool) {
    if (isNew(pool)) {
      RunningJdk.privileged(
          () -> {
            addOnce(pool, Thread.currentThread());
            return null;
          });
    }
  }

  private void addOnce(Object pool, Thread worker) {
    if (!beingAdded.add(pool)) {
      awaitView(pool);
      return;
    }
    try {
      if (isNew(pool) && !add(pool, worker)) {
        skip(pool);
      }
    } catch (RuntimeException | LinkageError failure) {
      skip(pool);
      registry.countSkipped();
      String type = pool.getClass().getName();
      registry.skipLibrary(
          "A " + type + " of an unknown version is left alone: " + HostText.describe(failure));
    } finally {
      beingAdded.remove(pool);
    }
  }

  /**
   * A worker that went on before its pool has a view would never be metered. The wait is bounded,
   * since the thread that adds the pool may need something that a task of that pool brings about.
   */
  private void awaitView(Object pool) {
    for (int step = 0; step < MOST_STEPS && beingAdded.contains(pool) && isNew(pool); step++) {
      LockSupport.parkNanos(STEP_NANOS);
    }
  }

  /** Goes by identity, since a pool's {@code equals} is the host's code. Takes no lock. */
  private boolean isNew(Object pool) {
    if (registry.findForeign(pool) != null) {
      return false;
    }
    for (WeakReference<Object> reference : skipped) {
      if (reference.get() == pool) {
        return false;
      }
    }
    return true;
  }

  private void skip(Object pool) {
    // Fork/join pools can be many and short-lived, and are never announced with each task.
    if (!(pool instanceof ForkJoinPool)) {
      skipped.removeIf(reference -> reference.get() == null);
      skipped.add(new WeakReference<>(pool));
    }
  }
}
