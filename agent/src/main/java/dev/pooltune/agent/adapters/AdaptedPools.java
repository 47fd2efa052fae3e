package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.agent.jdk.ForeignPool;
import dev.pooltune.agent.jdk.Metering;
import dev.pooltune.agent.jdk.NewPools;
import dev.pooltune.agent.jdk.PoolFinder;
import dev.pooltune.agent.jdk.SchedulerPool;
import dev.pooltune.agent.jdk.WorkerTrail;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.PooltuneHooks;
import org.jspecify.annotations.Nullable;

/** Registers each pool that has an {@link Adapter}, with that adapter's view. */
final class AdaptedPools extends PoolFinder {
  static final String REACTOR = "reactor.core.scheduler.";

  private final Instrumentation instrumentation;

  AdaptedPools(Instrumentation instrumentation, PoolRegistry registry) {
    super(registry);
    this.instrumentation = instrumentation;
  }

  /** The subject is what a patched method shows us: a pool, or the thread of its worker. */
  void seen(Object subject) {
    Object pool = subject instanceof Thread ? poolOf((Thread) subject) : wholeOf(subject);
    if (pool != null && !Metering.worksFor(pool)) {
      announced(pool);
      PooltuneHooks.report(pool, PooltuneHooks.WORKS);
    }
  }

  void used(Object pool) {
    if (pool.getClass().getName().startsWith(REACTOR)) {
      SchedulerPool.aboutToMakeWorker(pool);
    } else {
      announced(pool);
    }
  }

  /** An event loop works for its group. One without a group is in no pool. */
  private static @Nullable Object wholeOf(@Nullable Object part) {
    for (Class<?> type = part == null ? null : part.getClass();
        part != null && type != null;
        type = type.getSuperclass()) {
      if (type.getName().endsWith(NettyGroup.LOOP)) {
        return HostMembers.call(part, "parent");
      }
    }
    return part;
  }

  @Override
  protected @Nullable Object poolOf(Thread thread) {
    if (thread instanceof ForkJoinWorkerThread) {
      return Adapters.isCarrier(thread) ? null : ((ForkJoinWorkerThread) thread).getPool();
    }
    return wholeOf(WorkerTrail.poolOf(thread, AdaptedPools::isWorker));
  }

  private static boolean isWorker(String className) {
    return className.contains(NettyGroup.LOOP + "$")
        || Arrays.stream(Adapter.values()).anyMatch(kind -> kind.worker.equals(className));
  }

  @Override
  protected boolean add(Object pool, Thread worker) {
    ForeignPool view = viewOf(pool, worker);
    Origin origin = view.origin();
    if (view.runState() == RunState.TERMINATED) {
      // Not for good: Jetty's can be started again.
      return true;
    } else if (NewPools.skips(registry, log, origin)) {
      return false;
    }
    // Throws now if a member is missing, so that no pool is half managed. The workers are not
    // read, as that also fails when the host holds their lock for a moment.
    view.tick();
    view.settings();
    view.poolSize();
    view.activeCount();
    view.queueLength();
    view.largestPoolSize();
    view.largestQueueLength();
    view.completedTaskCount();
    registry.addForeign(pool, view, origin);
    NewPools.explain(log, origin, "observed: it keeps its " + view.engine() + " engine");
    return true;
  }

  /** Lets us read a library that the host has put on the module path. */
  void open(Class<?> libraryClass) throws ReflectiveOperationException {
    String name = libraryClass.getName();
    JdkAccess.open(instrumentation, libraryClass, name.substring(0, name.lastIndexOf('.')));
  }

  void beforeLimitCheck(Object pool) {
    ManagedPool managed = registry.findForeign(pool);
    if (managed != null && managed.view() instanceof ForeignPool) {
      ((ForeignPool) managed.view()).beforeLimitCheck();
    }
  }

  private ForeignPool viewOf(Object pool, Thread worker) {
    try {
      for (Class<?> type = pool.getClass(); type != null; type = type.getSuperclass()) {
        for (Adapter adapter : Adapter.values()) {
          if (adapter.pool.equals(Adapter.unshaded(type.getName()))) {
            open(type);
            return Class.forName(adapter.viewClass())
                .asSubclass(ForeignPool.class)
                .getDeclaredConstructor(Object.class, Thread.class)
                .newInstance(pool, worker);
          }
        }
      }
      throw new IllegalStateException("it is no pool");
    } catch (InvocationTargetException e) {
      throw Members.rethrow(e.getCause() == null ? e : e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
