package dev.pooltune.core.engine;

import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A pool's workers, and the counts that outlive them.
 *
 * <p>Changes need the pool's main lock. Reads need none, so that monitoring never delays {@code
 * execute}; a reader that holds the lock gets exact answers.
 */
public final class WorkerSet {
  private final Set<Worker> workers = ConcurrentHashMap.newKeySet(2);
  private final AtomicLong highestCompleted = new AtomicLong();
  private volatile long completedByFormerWorkers;
  private volatile int largestSize;
  private volatile @Nullable String lastThreadName;

  WorkerSet() {}

  void add(Worker worker, Thread thread) {
    worker.workerThread().added();
    workers.add(worker);
    largestSize = Math.max(largestSize, workers.size());
    lastThreadName = thread.getName();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The main lock orders the writers.
  void remove(Worker worker) {
    worker.workerThread().removed();
    // Removed first, so that a reader without the lock may miss its tasks but never count them
    // twice.
    workers.remove(worker);
    completedByFormerWorkers += worker.completedTasks();
  }

  /** With {@code onlyOne}, asks a single worker: if it is busy it will look at the state anyway. */
  void interruptIdle(boolean onlyOne) {
    for (Worker worker : workers) {
      worker.interruptIfIdle();
      if (onlyOne) {
        return;
      }
    }
  }

  void interruptAll() {
    for (Worker worker : workers) {
      worker.interruptIfStarted();
    }
  }

  /** Called about once a second. */
  public void tick() {
    for (Worker worker : workers) {
      worker.meter().tick();
    }
  }

  public int size() {
    return workers.size();
  }

  public int largestSize() {
    return largestSize;
  }

  public int activeCount() {
    int active = 0;
    for (Worker worker : workers) {
      active += worker.isActive() ? 1 : 0;
    }
    return active;
  }

  /** Never falls, even when it races with a worker's exit. */
  public long completedTasks() {
    long completed = completedByFormerWorkers;
    for (Worker worker : workers) {
      completed += worker.completedTasks();
    }
    long highest;
    do {
      highest = highestCompleted.get();
    } while (completed > highest && !highestCompleted.compareAndSet(highest, completed));
    return Math.max(completed, highest);
  }

  /** Completed and running tasks. A task that ends meanwhile is not counted as both. */
  long startedTasks() {
    return completedTasks() + activeCount();
  }

  public @Nullable String lastThreadName() {
    return lastThreadName;
  }

  public List<WorkerSnapshot> snapshots() {
    List<WorkerSnapshot> snapshots = new ArrayList<>();
    for (Worker worker : workers) {
      snapshots.add(worker.snapshot());
    }
    return snapshots;
  }
}
