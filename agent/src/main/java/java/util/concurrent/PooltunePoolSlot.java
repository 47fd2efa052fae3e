package java.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pool's {@code ctl}, with room for what we add: a class that is already loaded can gain no
 * field. The fields are set before the pool's constructor ends, so the final field {@code ctl}
 * publishes them. A pool that is older than the agent has a plain {@code ctl}, and a mock has none.
 */
@SuppressWarnings("serial") // A pool is never serialized.
public final class PooltunePoolSlot extends AtomicInteger {
  public @Nullable PooltuneEngine engine;
  public PooltuneWatcher watcher = PooltuneWatcher.NONE;

  /** Whether the agent has decided what becomes of the pool. If not, it is like an older one. */
  public boolean seen;

  PooltunePoolSlot(int control) {
    super(control);
  }

  // The pool's protected hooks, which this package may call. Unlike a method handle, a plain call
  // needs no memory, so a worker goes on with a full heap as the JDK's does.

  public static void beforeExecute(ThreadPoolExecutor pool, Thread thread, Runnable task) {
    pool.beforeExecute(thread, task);
  }

  public static void afterExecute(
      ThreadPoolExecutor pool, Runnable task, @Nullable Throwable failure) {
    pool.afterExecute(task, failure);
  }

  public static void terminated(ThreadPoolExecutor pool) {
    pool.terminated();
  }

  public static boolean wasSeen(@Nullable AtomicInteger ctl) {
    return ctl instanceof PooltunePoolSlot && ((PooltunePoolSlot) ctl).seen;
  }

  static @Nullable PooltuneEngine engineOf(@Nullable AtomicInteger ctl) {
    return ctl instanceof PooltunePoolSlot ? ((PooltunePoolSlot) ctl).engine : null;
  }

  static PooltuneWatcher watcherOf(@Nullable AtomicInteger ctl, Object pool) {
    if (ctl instanceof PooltunePoolSlot && ((PooltunePoolSlot) ctl).seen) {
      return ((PooltunePoolSlot) ctl).watcher;
    }
    Function<Object, @Nullable PooltuneWatcher> watchers = PooltuneHooks.olderPoolWatchers;
    try {
      PooltuneWatcher watcher = watchers == null ? null : watchers.apply(pool);
      return watcher == null ? PooltuneWatcher.NONE : watcher;
    } catch (VirtualMachineError | LinkageError noRoomToLook) {
      return PooltuneWatcher.NONE;
    }
  }

  // The rest is called on the JDK's engine, and meters it. A pool that we have seen being made is
  // known by its watcher, and one that is older than the agent by itself.

  static void offered(Runnable task, @Nullable AtomicInteger ctl, Object pool) {
    PooltuneHooks.offered(task, subject(ctl, pool));
  }

  static void report(@Nullable Object value, int event, @Nullable AtomicInteger ctl, Object pool) {
    if (subject(ctl, pool) != null) {
      PooltuneHooks.report(value, event);
    }
  }

  /** For workers whose loop was running before the agent came, and so reports nothing itself. */
  static void reportIfOlder(
      @Nullable Object value, int event, @Nullable AtomicInteger ctl, Object pool) {
    if (!wasSeen(ctl)) {
      PooltuneHooks.report(value, event);
    }
  }

  /** Null for a pool that is left alone. */
  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Object subject(@Nullable AtomicInteger ctl, Object pool) {
    if (!(ctl instanceof PooltunePoolSlot && ((PooltunePoolSlot) ctl).seen)) {
      return pool;
    }
    PooltuneWatcher watcher = ((PooltunePoolSlot) ctl).watcher;
    return watcher == PooltuneWatcher.NONE ? null : watcher;
  }

  static void beginning(@Nullable AtomicInteger ctl, Object pool) {
    working(ctl, pool);
    report(subject(ctl, pool), PooltuneHooks.WORKS, ctl, pool);
  }

  /** A worker's thread can give an older pool its name. */
  static void working(@Nullable AtomicInteger ctl, Object pool) {
    if (!wasSeen(ctl)) {
      PooltuneHooks.tell(PooltuneHooks.olderPoolListener, pool);
    }
  }
}
