package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Sampler;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the monitors of one JVM share: the budget for stacks, and knowledge of each other. */
public final class Neighbourhood {
  /** A pool that has not been ticked for this long is idle, or gone. */
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

  public final Sampler sampler;
  private final Set<Neighbour> busyPools = ConcurrentHashMap.newKeySet();
  private volatile long sweptNanos;

  public Neighbourhood(Sampler sampler) {
    this.sampler = sampler;
  }

  void seen(Neighbour pool, long nowNanos) {
    busyPools.add(pool);
    if (Math.abs(nowNanos - sweptNanos) > SILENCE_NANOS) {
      sweptNanos = nowNanos;
      busyPools.removeIf(other -> nowNanos - other.seenNanos() > SILENCE_NANOS);
    }
  }

  /**
   * The pool whose futures so many of these workers wait for. A future does not tell its pool, so
   * it is one that they have submitted to, and that has enough unfinished tasks to explain it.
   */
  @Nullable Neighbour awaitedBy(Reading reading, double waitingWorkers, Neighbour own) {
    Set<Long> threadIds = new HashSet<>();
    if (reading.workers != null) {
      reading.workers.forEach(worker -> threadIds.add(worker.thread().getId()));
    }
    Neighbour awaited = null;
    double mostTasks = waitingWorkers / 2;
    for (Neighbour pool : busyPools) {
      // The waiting tasks cannot explain themselves.
      double tasks = pool.unfinishedTasks() - (pool == own ? waitingWorkers : 0);
      if (tasks >= mostTasks
          && reading.nanos - pool.seenNanos() <= SILENCE_NANOS
          && pool.gotTasksFrom(threadIds)) {
        awaited = pool;
        mostTasks = tasks;
      }
    }
    return awaited;
  }
}
