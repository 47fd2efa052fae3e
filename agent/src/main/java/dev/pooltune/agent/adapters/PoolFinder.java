package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.jdk.NewPools;
import dev.pooltune.agent.jdk.SkippedPools;
import dev.pooltune.agent.jdk.WorkerTrail;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.RunningJdk;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** Goes from a worker to its pool, and registers a view of that. */
final class PoolFinder {
  private final Instrumentation instrumentation;
  private final PoolRegistry registry;
  private final Options options;

  /**
   * The pools that are excluded or of an unknown version, which may be announced with each task.
   */
  private final SkippedPools skipped = new SkippedPools();

  PoolFinder(Instrumentation instrumentation, PoolRegistry registry, Options options) {
    this.instrumentation = instrumentation;
    this.registry = registry;
    this.options = options;
  }

  /** Called on a worker's thread, which may have no permissions. */
  void announced(Object subject) {
    Object executor =
        subject instanceof ForkJoinWorkerThread
            ? ((ForkJoinWorkerThread) subject).getPool()
            : subject;
    if (isNew(executor)) {
      RunningJdk.privileged(() -> register(executor, Thread.currentThread()));
    }
  }

  /** Registers each pool that a live platform thread leads to. */
  void searchThreads() {
    for (Thread thread : WorkerTrail.liveThreads()) {
      Object executor =
          thread instanceof ForkJoinWorkerThread
              ? ((ForkJoinWorkerThread) thread).getPool()
              : WorkerTrail.poolOf(thread, Adapters::isWorker);
      if (executor != null && !Adapters.isCarrier(thread) && isNew(executor)) {
        register(executor, thread);
      }
    }
  }

  /** Lets us read a library that the host has put on the module path. */
  void open(Class<?> libraryClass) {
    String name = libraryClass.getName();
    try {
      JdkAccess.open(instrumentation, libraryClass, name.substring(0, name.lastIndexOf('.')));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean isNew(Object executor) {
    return !skipped.contains(executor) && registry.findForeign(executor) == null;
  }

  /** Returns whether the pool is managed now. */
  private boolean register(Object executor, Thread worker) {
    try {
      ForeignPool view = viewOf(executor, worker);
      Origin origin = view.origin();
      if (view.runState() == RunState.TERMINATED) {
        return false;
      } else if (!NewPools.skips(registry, options.log(), origin)) {
        readEverything(view);
        registry.addForeign(executor, view, origin);
        NewPools.explain(
            options.log(), origin, "observed: it keeps its " + view.engine() + " engine");
        return true;
      }
    } catch (RuntimeException | LinkageError e) {
      registry.countSkipped();
      options
          .log()
          .debug("Skipped a " + executor.getClass().getName() + " of an unknown version: " + e);
    }
    // Fork/join pools can be many and short-lived, and are never announced with each task.
    if (!(executor instanceof ForkJoinPool)) {
      skipped.add(executor);
    }
    return false;
  }

  private ForeignPool viewOf(Object executor, Thread worker) {
    if (executor instanceof ForkJoinPool) {
      return new ForkJoinView((ForkJoinPool) executor, worker);
    }
    for (Class<?> type = executor.getClass(); type != null; type = type.getSuperclass()) {
      switch (type.getName()) {
        case TomcatPool.POOL:
          open(type);
          return new TomcatPool(executor, worker);
        case JettyPool.POOL:
          open(type);
          return new JettyPool(executor, worker);
        case JBossPool.POOL:
          open(type);
          return new JBossPool(executor, worker);
        default:
          break;
      }
    }
    throw new IllegalStateException("it is no pool");
  }

  /** Throws now if a getter is missing, rather than at every tick. */
  private static void readEverything(ForeignPool view) {
    view.settings();
    view.queueKind();
    view.poolSize();
    view.activeCount();
    view.queueLength();
    view.largestPoolSize();
    view.largestQueueLength();
    view.completedTaskCount();
    view.workers();
  }
}
