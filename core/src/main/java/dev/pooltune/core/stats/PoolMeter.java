package dev.pooltune.core.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/**
 * Measures a pool that runs on another engine, from what that engine's threads report.
 *
 * <p>To the timing of waits the whole pool is one queue: a task enters as it is offered, and leaves
 * as it starts. So it does not matter whether the engine queues it, hands it over, or starts a
 * thread for it.
 */
public final class PoolMeter {
  public final PoolStatistics statistics;

  /** By thread id. */
  private final ConcurrentHashMap<Long, WorkerMeter> workers = new ConcurrentHashMap<>();

  private final AtomicLong rejected = new AtomicLong();
  private long completedByFormerWorkers;

  /**
   * Makes a meter that holds nothing of the host's.
   *
   * @param queueLength called only by {@link #tick} and the gauges; it must hold the pool weakly
   * @param order UNKNOWN if tasks can overtake each other, as in a pool with several queues
   */
  public PoolMeter(IntSupplier queueLength, QueueOrder order, Futures futures) {
    statistics = new PoolStatistics(null, queueLength, order, futures);
  }

  /** Called by a submitter, before the engine has the task. */
  public void offered(Runnable task) {
    Mark mark = statistics.queueWaits().offering(task);
    if (mark != null) {
      statistics.submitters().addCurrentThread();
    }
  }

  /** The engine has refused a task that was offered. */
  public void rejected() {
    rejected.incrementAndGet();
    statistics.queueWaits().offered(null, false);
  }

  /** The meter of one of this pool's threads, which is made if need be. */
  public WorkerMeter workerOn(Thread thread) {
    WorkerMeter made = new WorkerMeter(this, thread);
    WorkerMeter known = workers.putIfAbsent(made.threadId, made);
    return known != null ? known : made;
  }

  synchronized void remove(WorkerMeter worker) {
    if (workers.remove(worker.threadId, worker)) {
      completedByFormerWorkers += worker.completedTasks();
    }
  }

  /** Called about once a second. */
  public void tick() {
    for (WorkerMeter worker : workers.values()) {
      worker.tick();
    }
    statistics.tick();
  }

  public synchronized long completedTasks() {
    long completed = completedByFormerWorkers;
    for (WorkerMeter worker : workers.values()) {
      completed += worker.completedTasks();
    }
    return completed;
  }

  public long rejectedTasks() {
    return rejected.get();
  }

  public int activeCount() {
    int active = 0;
    for (WorkerMeter worker : workers.values()) {
      active += worker.isBusy() ? 1 : 0;
    }
    return active;
  }

  public List<WorkerSnapshot> workers() {
    List<WorkerSnapshot> snapshots = new ArrayList<>();
    for (WorkerMeter worker : workers.values()) {
      WorkerSnapshot snapshot = worker.snapshot();
      if (snapshot != null) {
        snapshots.add(snapshot);
      }
    }
    return snapshots;
  }
}
