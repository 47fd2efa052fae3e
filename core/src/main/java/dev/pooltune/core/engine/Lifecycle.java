package dev.pooltune.core.engine;

import static dev.pooltune.core.engine.ControlWord.SHUTDOWN;
import static dev.pooltune.core.engine.ControlWord.STOP;
import static dev.pooltune.core.engine.ControlWord.TERMINATED;
import static dev.pooltune.core.engine.ControlWord.TIDYING;
import static dev.pooltune.core.engine.ControlWord.workerCount;

import java.util.ArrayList;
import java.util.List;

/** Moves a pool through its run states, and wakes the workers that must notice. */
public final class Lifecycle {
  private final PoolState pool;
  private final PoolHost host;

  /** Whether the holder of the main lock is inside {@link #shutdown}. */
  private boolean inShutdown;

  Lifecycle(PoolState pool, PoolHost host) {
    this.pool = pool;
    this.host = host;
  }

  public void shutdown() {
    pool.mainLock.lock();
    boolean nested = inShutdown;
    try {
      inShutdown = true;
      host.checkShutdownAccess();
      advanceTo(SHUTDOWN);
      pool.workers.interruptIdle(false);
      host.onShutdown();
    } finally {
      inShutdown = nested;
      pool.mainLock.unlock();
    }
    tryTerminate();
  }

  public List<Runnable> shutdownNow() {
    List<Runnable> neverRun = new ArrayList<>();
    pool.mainLock.lock();
    try {
      host.checkShutdownAccess();
      advanceTo(STOP);
      pool.workers.interruptAll();
      emptyQueueInto(neverRun);
    } finally {
      pool.mainLock.unlock();
    }
    tryTerminate();
    return neverRun;
  }

  private void advanceTo(int state) {
    int word;
    do {
      word = pool.control.get();
    } while (word < state && !pool.control.compareAndSet(word, state | workerCount(word)));
  }

  private void emptyQueueInto(List<Runnable> tasks) {
    pool.queue.drainTo(tasks);
    if (pool.queue.isEmpty()) {
      return;
    }
    // A delay queue drains only what is due.
    for (Runnable task : pool.queue.toArray(new Runnable[0])) {
      if (pool.queue.remove(task)) {
        tasks.add(task);
      }
    }
  }

  /**
   * Terminates the pool if nothing is left to do. Whoever removes a worker, or takes a task from
   * the queue other than to run it, must call this afterwards.
   */
  public void tryTerminate() {
    while (true) {
      int word = pool.control.get();
      if (word < SHUTDOWN || word >= TIDYING || (word < STOP && !pool.queue.isEmpty())) {
        return;
      }
      if (workerCount(word) > 0) {
        // That worker leaves and calls this, so the news travels from worker to worker.
        interruptIdleWorkers(true);
        return;
      }
      if (pool.mainLock.isHeldByCurrentThread() && inShutdown) {
        // A scheduled pool calls from onShutdown. Unregistering the MBean runs the host's
        // listeners, so it waits for shutdown()'s own call, which holds no lock.
        return;
      }
      if (pool.control.compareAndSet(word, TIDYING)) {
        terminate();
        return;
      }
    }
  }

  private void terminate() {
    host.terminating();
    pool.mainLock.lock();
    try {
      host.terminated();
    } finally {
      try {
        pool.control.set(TERMINATED);
        pool.termination.signalAll();
        host.close();
      } finally {
        pool.mainLock.unlock();
      }
    }
  }

  public boolean awaitTermination(long nanos) throws InterruptedException {
    pool.mainLock.lock();
    try {
      long left = nanos;
      while (pool.control.get() < TERMINATED && left > 0) {
        left = pool.termination.awaitNanos(left);
      }
      return pool.control.get() >= TERMINATED;
    } finally {
      pool.mainLock.unlock();
    }
  }

  /** Makes waiting workers read the run state and the limits again. */
  public void interruptIdleWorkers(boolean onlyOne) {
    pool.mainLock.lock();
    try {
      pool.workers.interruptIdle(onlyOne);
    } finally {
      pool.mainLock.unlock();
    }
  }
}
