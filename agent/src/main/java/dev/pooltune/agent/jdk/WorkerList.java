package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.core.stats.PoolMeter;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Reads the workers of a {@code ThreadPoolExecutor}, or of a copy of that class, like Tomcat's. */
public final class WorkerList {
  /** A host that sits on the pool's lock, in a hook, must not hold up the other pools' readings. */
  private static final long LOCK_PATIENCE_MILLIS = 100;

  private WorkerList() {}

  /** The pool knows all its workers. The meter knows the tasks that began after the agent came. */
  public static List<WorkerSnapshot> of(Object executor, @Nullable PoolMeter meter) {
    IdentityHashMap<Thread, WorkerSnapshot> metered = new IdentityHashMap<>();
    if (meter != null) {
      for (WorkerSnapshot worker : meter.workers()) {
        metered.put(worker.thread(), worker);
      }
    }
    Object[] workers;
    Lock lock = lock(executor);
    try {
      workers = ((Collection<?>) HostMembers.field(executor, "workers")).toArray();
    } finally {
      lock.unlock();
    }
    List<WorkerSnapshot> snapshots = new ArrayList<>();
    for (Object worker : workers) {
      Thread thread = (Thread) HostMembers.field(worker, "thread");
      boolean busy = (Boolean) HostMembers.get(worker, "isLocked");
      long completed = (Long) HostMembers.field(worker, "completedTasks");
      WorkerSnapshot seen = busy ? metered.get(thread) : null;
      snapshots.add(
          seen == null
              ? new WorkerSnapshot(thread, busy, completed, null, Double.NaN)
              : new WorkerSnapshot(thread, true, completed, seen.task(), seen.runningMillis()));
    }
    return snapshots;
  }

  /** Takes the lock that guards the workers. The caller unlocks it. */
  static Lock lock(Object executor) {
    Lock lock = (Lock) HostMembers.field(executor, "mainLock");
    try {
      if (lock.tryLock() || lock.tryLock(LOCK_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
        return lock;
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException("The application is holding the pool's lock.");
  }
}
