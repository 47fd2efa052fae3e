package dev.pooltune.core.registry;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Profiler;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.sizing.AutoSizer;
import dev.pooltune.core.sizing.SizeStep;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The job that looks at the pools which are sized automatically. It runs only while there are. */
final class AutoSizing implements Runnable {
  private static final long STEP_LOG_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final PoolRegistry registry;
  private final Map<PoolEntry, Look> looks = new ConcurrentHashMap<>();
  private final AtomicLong shared = new AtomicLong();
  private final AtomicLong stepLoggedNanos = new AtomicLong(System.nanoTime() - STEP_LOG_NANOS);

  private AutoSizing(PoolRegistry registry) {
    this.registry = registry;
  }

  static AutoSizing start(PoolRegistry registry) {
    AutoSizing job = new AutoSizing(registry);
    registry.scheduler().repeat(job, AutoSizer.LOOK_NANOS, () -> !job.looks.isEmpty());
    return job;
  }

  /** A pool stays until a look finds it ended, or no longer sized. */
  void add(PoolEntry entry) {
    if (!looks.containsKey(entry)) {
      looks.putIfAbsent(entry, new Look(entry));
      registry.scheduler().wake();
    }
  }

  /** The log takes one step a minute from all pools together, since a glob can size hundreds. */
  boolean mayLogStep() {
    long last = stepLoggedNanos.get();
    long now = System.nanoTime();
    return now - last >= STEP_LOG_NANOS && stepLoggedNanos.compareAndSet(last, now);
  }

  /** Gives each pool a job of its own, so that one which blocks delays no other. */
  @Override
  public void run() {
    looks.values().forEach(registry.scheduler()::execute);
  }

  private final class Look implements Runnable {
    private final PoolEntry entry;
    private final AtomicBoolean underWay = new AtomicBoolean();
    private @Nullable AutoSizer sizer;

    /** Null while no task waits. The diagnosis has its own, which is too slow to forget. */
    private @Nullable Profiler profiler;

    Look(PoolEntry entry) {
      this.entry = entry;
    }

    @Override
    public void run() {
      if (!underWay.compareAndSet(false, true)) {
        return;
      }
      try {
        ManagedPool pool = entry.pool();
        SizeRange range = pool == null || entry.hasEnded() ? SizeRange.OFF : pool.autoRange();
        if (pool != null && range.isOn()) {
          look(pool, range);
        } else {
          // A pool that is turned on again at this very moment is added by its next tick.
          looks.remove(entry);
        }
      } catch (Throwable e) {
        registry.failed(entry, e);
      } finally {
        underWay.set(false);
      }
    }

    private void look(ManagedPool pool, SizeRange range) {
      Reading reading = pool.reader().look();
      if (reading == null || reading.runState.code() > RunState.SHUTDOWN.code()) {
        return;
      }
      AutoSizer current =
          sizer == null || !pool.hasAutoSize() ? new AutoSizer(reading, shared) : sizer;
      sizer = current;
      SizeStep step = current.look(reading, profile(reading), range);
      if (step != null) {
        pool.autoSizes(step.size, step.reason, reading);
        if (profiler != null) {
          profiler.restart();
        }
      }
    }

    private Profile profile(Reading reading) {
      if (reading.workers == null || (profiler == null && reading.backlog <= 0)) {
        return Profile.NONE;
      }
      Profiler current =
          profiler == null ? new Profiler(registry.neighbourhood().sampler) : profiler;
      profiler = current.tick(reading.workers, reading.backlog > 0, reading.nanos) ? current : null;
      return current.recent();
    }
  }
}
