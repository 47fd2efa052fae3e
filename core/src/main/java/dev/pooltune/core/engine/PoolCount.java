package dev.pooltune.core.engine;

/**
 * A pool's counts as the application asks for them. They are taken under the main lock, as the JDK
 * takes them, so no worker is seen halfway in or out.
 */
public enum PoolCount {
  POOL_SIZE,
  LARGEST_POOL_SIZE,
  ACTIVE,
  COMPLETED_TASKS,
  ALL_TASKS;

  public long of(PoolState pool) {
    pool.mainLock.lock();
    try {
      return count(pool);
    } finally {
      pool.mainLock.unlock();
    }
  }

  private long count(PoolState pool) {
    switch (this) {
      case POOL_SIZE:
        return pool.control.get() >= ControlWord.TIDYING ? 0 : pool.workers.size();
      case LARGEST_POOL_SIZE:
        return pool.workers.largestSize();
      case ACTIVE:
        return pool.workers.activeCount();
      case COMPLETED_TASKS:
        return pool.workers.completedTasks();
      case ALL_TASKS:
        return pool.workers.startedTasks() + pool.queue.size();
    }
    throw new AssertionError(this);
  }

  /** The text of {@code toString()}, which programs parse and the Abort policy quotes. */
  public static String describe(Object executor, PoolState pool) {
    String workers;
    long completed;
    pool.mainLock.lock();
    try {
      workers =
          "pool size = " + pool.workers.size() + ", active threads = " + pool.workers.activeCount();
      completed = pool.workers.completedTasks();
    } finally {
      pool.mainLock.unlock();
    }
    RunState state = ControlWord.runState(pool.control.get());
    String stage =
        state == RunState.RUNNING
            ? "Running"
            : state == RunState.TERMINATED ? "Terminated" : "Shutting down";
    String identity =
        executor.getClass().getName() + "@" + Integer.toHexString(executor.hashCode());
    String tasks = "queued tasks = " + pool.queue.size() + ", completed tasks = " + completed;
    return identity + "[" + stage + ", " + workers + ", " + tasks + "]";
  }
}
