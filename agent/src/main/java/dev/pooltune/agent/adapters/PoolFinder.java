package dev.pooltune.agent.adapters;

import dev.pooltune.agent.swap.JdkAccess;
import dev.pooltune.agent.swap.ThreadTargets;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.manage.Options;
import dev.pooltune.core.manage.Origin;
import dev.pooltune.core.manage.PoolRegistry;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Goes from a worker to its pool, and registers a view of that. */
final class PoolFinder {
  /** How many runnables a thread factory may have wrapped around a worker. */
  private static final int DEEPEST_WRAPPING = 3;

  private final Instrumentation instrumentation;
  private final PoolRegistry registry;
  private final Options options;

  /**
   * The pools that are excluded or of an unknown version, which may be announced with each task.
   */
  private final List<WeakReference<Object>> skipped = new CopyOnWriteArrayList<>();

  PoolFinder(Instrumentation instrumentation, PoolRegistry registry, Options options) {
    this.instrumentation = instrumentation;
    this.registry = registry;
    this.options = options;
  }

  /** Called on a worker's thread, which may have no permissions. */
  @SuppressWarnings("removal")
  void announced(Object subject) {
    Object executor =
        subject instanceof ForkJoinWorkerThread
            ? ((ForkJoinWorkerThread) subject).getPool()
            : subject;
    if (isNew(executor)) {
      AccessController.doPrivileged(
          new PrivilegedAction<Boolean>() {
            @Override
            public Boolean run() {
              return register(executor, Thread.currentThread());
            }
          });
    }
  }

  /** Registers each pool that a live platform thread leads to. */
  void searchThreads() {
    for (Thread thread : liveThreads()) {
      Object executor =
          thread instanceof ForkJoinWorkerThread
              ? ((ForkJoinWorkerThread) thread).getPool()
              : executorBehind(ThreadTargets.of(thread), DEEPEST_WRAPPING);
      if (executor != null && !Adapters.isCarrier(thread) && isNew(executor)) {
        register(executor, thread);
      }
    }
  }

  private @Nullable Object executorBehind(@Nullable Object runnable, int wrappers) {
    if (!(runnable instanceof Runnable) || wrappers < 0) {
      return null;
    }
    Class<?> type = runnable.getClass();
    try {
      if (Adapters.isWorker(type.getName())) {
        return HostMembers.field(runnable, Announcer.OUTER_FIELD);
      }
      for (Field field : type.getDeclaredFields()) {
        if (field.getType() == Runnable.class
            && !Modifier.isStatic(field.getModifiers())
            && type.getClassLoader() != null) {
          field.setAccessible(true);
          Object executor = executorBehind(field.get(runnable), wrappers - 1);
          if (executor != null) {
            return executor;
          }
        }
      }
    } catch (IllegalAccessException | RuntimeException | LinkageError e) {
      options.log().debug("Cannot look for a pool behind " + type.getName() + ": " + e);
    }
    return null;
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

  private static Thread[] liveThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 64];
    return Arrays.copyOf(threads, root.enumerate(threads));
  }

  private boolean isNew(Object executor) {
    for (WeakReference<Object> reference : skipped) {
      if (reference.get() == executor) {
        return false;
      }
    }
    return registry.findForeign(executor) == null;
  }

  private boolean register(Object executor, Thread worker) {
    try {
      ForeignPool view = viewOf(executor, worker);
      Origin origin = view.origin();
      if (view.runState() == RunState.TERMINATED) {
        return false;
      } else if (!registry.excludes(origin)) {
        readEverything(view);
        registry.addForeign(executor, view, origin);
        return true;
      }
      options.log().debug("Skipped the pool of " + worker.getName() + ": it is excluded.");
    } catch (RuntimeException | LinkageError e) {
      options
          .log()
          .debug("Skipped a " + executor.getClass().getName() + " of an unknown version: " + e);
    }
    if (!(executor instanceof ForkJoinPool)) {
      skipped.removeIf(reference -> reference.get() == null);
      skipped.add(new WeakReference<>(executor));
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
