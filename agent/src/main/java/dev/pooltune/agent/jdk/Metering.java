package dev.pooltune.agent.jdk;

import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.stats.PoolMeter;
import dev.pooltune.core.stats.WorkerMeter;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PooltuneHooks;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes what the threads of other engines report on to their pools' meters. A worker says once
 * which pool it works for, and is then known by its thread.
 */
public final class Metering
    implements ObjIntConsumer<@Nullable Object>, BiConsumer<Object, Object> {
  private static final ThreadLocal<Worker> CURRENT = new ThreadLocal<>();

  /** Workers that are older than the agent, until they first report. */
  private static final Map<Long, Worker> FOUND = new ConcurrentHashMap<>();

  private final PoolRegistry registry;

  private Metering(PoolRegistry registry) {
    this.registry = registry;
  }

  /** Starts to listen, unless that has been done. */
  public static void install(PoolRegistry registry) {
    if (PooltuneHooks.taskListener == null) {
      Metering metering = new Metering(registry);
      PooltuneHooks.offerListener = metering;
      PooltuneHooks.taskListener = metering;
    }
  }

  /** Whether this thread has already said that it works for the pool. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean worksFor(Object pool) {
    Worker worker = CURRENT.get();
    return worker != null && worker.get() == pool;
  }

  /** Takes note of a thread that is past the point where it would say which pool it works for. */
  @SuppressWarnings("deprecation") // Its successor is missing before JDK 19.
  static void found(PoolRegistry registry, Object pool, Thread thread) {
    Worker worker = new Metering(registry).workerOf(pool, thread);
    if (worker != null) {
      FOUND.put(thread.getId(), worker);
    }
  }

  static Object steer(Object value) {
    Worker worker = CURRENT.get();
    return worker == null ? value : worker.view.steer(value);
  }

  /** A task is being offered. */
  @Override
  public void accept(Object pool, Object task) {
    Metered view = viewOf(pool);
    if (view != null) {
      view.offered((Runnable) task);
    }
  }

  @Override
  public void accept(@Nullable Object value, int event) {
    if (event == PooltuneHooks.REJECTS) {
      PoolMeter meter = meterOf(value);
      if (meter != null) {
        meter.rejected();
      }
      return;
    }
    if (event == PooltuneHooks.WORKS && value != null && !worksFor(value)) {
      Worker joining = workerOf(value, Thread.currentThread());
      if (joining != null) {
        Worker before = CURRENT.get();
        joining.outer = before == null || before.outer == null ? before : before.outer;
        join(joining);
      }
    }
    Worker worker = current();
    if (worker != null) {
      worker.report(value, event);
    }
  }

  @SuppressWarnings("deprecation") // Its successor is missing before JDK 19.
  private static @Nullable Worker current() {
    Worker worker = CURRENT.get();
    return worker != null || FOUND.isEmpty()
        ? worker
        : join(FOUND.get(Thread.currentThread().getId()));
  }

  @SuppressWarnings("deprecation") // Its successor is missing before JDK 19.
  private static @Nullable Worker join(@Nullable Worker worker) {
    CURRENT.set(worker);
    if (worker != null) {
      FOUND.remove(Thread.currentThread().getId());
      worker.meter.joined();
    }
    return worker;
  }

  private @Nullable Worker workerOf(Object pool, Thread thread) {
    Metered view = viewOf(pool);
    PoolMeter meter = view == null ? null : view.meter();
    return view == null || meter == null ? null : new Worker(pool, view, meter.workerOn(thread));
  }

  private @Nullable PoolMeter meterOf(@Nullable Object pool) {
    Metered view = pool == null ? null : viewOf(pool);
    return view == null ? null : view.meter();
  }

  private @Nullable Metered viewOf(Object pool) {
    if (pool instanceof ObservedPool.Watcher) {
      return ((ObservedPool.Watcher) pool).observed;
    }
    ManagedPool managed = registry.findForeign(pool);
    return managed != null && managed.view() instanceof Metered ? (Metered) managed.view() : null;
  }

  /** Refers to the pool that a thread works for. */
  private static final class Worker extends WeakReference<Object> {
    final Metered view;
    final WorkerMeter meter;

    /** The worker of another pool, if this one's whole life is a task there, as a loop's can be. */
    @Nullable Worker outer;

    Worker(Object pool, Metered view, WorkerMeter meter) {
      super(pool);
      this.view = view;
      this.meter = meter;
    }

    void report(@Nullable Object value, int event) {
      if (event == PooltuneHooks.ENDS) {
        meter.ended(value);
      } else if (event == PooltuneHooks.LEAVES) {
        meter.left();
        join(outer);
      } else if (event == PooltuneHooks.FAILS) {
        meter.threw((Throwable) value);
      } else if (event != PooltuneHooks.WORKS && value != null) {
        boolean offered = event == PooltuneHooks.STARTS;
        if (offered) {
          meter.took((Runnable) value);
        }
        if (view.isTask(value)) {
          meter.started(value, offered);
        }
      }
    }
  }
}
