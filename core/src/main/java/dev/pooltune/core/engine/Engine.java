package dev.pooltune.core.engine;

import static dev.pooltune.core.engine.ControlWord.SHUTDOWN;
import static dev.pooltune.core.engine.ControlWord.STOP;
import static dev.pooltune.core.engine.ControlWord.workerCount;

import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.support.RunningJdk;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gets tasks to workers, and keeps the number of workers within the limits.
 *
 * <p>It holds no state of its own, only a pool's {@link PoolState} and the object whose hooks it
 * calls. It is no {@code Executor}, or other agents would instrument each task a second time.
 */
public class Engine {
  static {
    // If these initializers fail, on a full stack say, they must fail before any pool depends on
    // them.
    Worker.initialize();
    RunState unused = ControlWord.runState(ControlWord.RUNNING);
  }

  private final PoolState pool;
  private final PoolHost host;
  private final Lifecycle lifecycle;

  public Engine(PoolState pool, PoolHost host) {
    this.pool = pool;
    this.host = host;
    this.lifecycle = new Lifecycle(pool, host);
  }

  public final PoolState state() {
    return pool;
  }

  public final Lifecycle lifecycle() {
    return lifecycle;
  }

  /**
   * Gives a task to a new core worker, else to the queue, else to an extra worker, or rejects it.
   */
  public final void execute(Runnable task) {
    int word = pool.control.get();
    if (workerCount(word) < pool.limits.corePoolSize) {
      if (addWorker(task, true)) {
        return;
      }
      word = pool.control.get();
    }
    if (word < SHUTDOWN && pool.intake.offer(task)) {
      // The pool may have stopped, or its last worker left, while the task was on its way in.
      word = pool.control.get();
      if (word >= SHUTDOWN && host.remove(task)) {
        host.reject(task);
      } else if (workerCount(word) == 0) {
        addWorker(null, false);
      }
    } else if (!addWorker(task, false)) {
      if (word < SHUTDOWN) {
        pool.intake.reject(task, host);
      } else {
        host.reject(task);
      }
    }
  }

  /**
   * Starts a worker if the run state allows it and the pool is below its core size, or, without
   * {@code core}, its maximum. A failure of the factory or of the thread undoes everything and
   * reaches the caller.
   */
  public final boolean addWorker(@Nullable Runnable firstTask, boolean core) {
    return reservePlace(firstTask, core) && startWorker(firstTask, /* bySubmitter= */ true);
  }

  private boolean reservePlace(@Nullable Runnable firstTask, boolean core) {
    while (true) {
      int word = pool.control.get();
      if (word >= SHUTDOWN && (!admitsWorker(word, firstTask) || pool.queue.isEmpty())) {
        return false;
      }
      int size = core ? pool.limits.corePoolSize : pool.limits.maximumPoolSize;
      if (workerCount(word) >= ControlWord.workerLimit(size)) {
        return false;
      }
      if (pool.control.compareAndSet(word, word + 1)) {
        return true;
      }
    }
  }

  /** After an orderly shutdown a worker may still be needed for the queue, but brings no task. */
  private static boolean admitsWorker(int word, @Nullable Runnable firstTask) {
    return word < SHUTDOWN || (word < STOP && firstTask == null);
  }

  /** The caller has reserved a place, which is given back unless the thread starts. */
  private boolean startWorker(@Nullable Runnable firstTask, boolean bySubmitter) {
    Worker worker = null;
    boolean started = false;
    try {
      if (bySubmitter) {
        pool.submitter = ThreadTraits.of(Thread.currentThread());
        pool.statistics.submitters().addCurrentThread();
      }
      worker = new Worker(this, host, firstTask);
      Thread thread = worker.workerThread().thread();
      if (thread != null && register(worker, thread, firstTask)) {
        worker.workerThread().start(thread);
        started = true;
      }
      return started;
    } finally {
      if (!started) {
        if (worker != null) {
          unregister(worker);
        }
        pool.control.decrementAndGet();
        lifecycle.tryTerminate();
      }
    }
  }

  private boolean register(Worker worker, Thread thread, @Nullable Runnable firstTask) {
    pool.mainLock.lock();
    try {
      if (!admitsWorker(pool.control.get(), firstTask)) {
        return false;
      }
      if (RunningJdk.refuses(thread)) {
        throw new IllegalThreadStateException();
      }
      pool.workers.add(worker, thread);
      return true;
    } finally {
      pool.mainLock.unlock();
    }
  }

  private void unregister(Worker worker) {
    pool.mainLock.lock();
    try {
      pool.workers.remove(worker);
    } finally {
      pool.mainLock.unlock();
    }
  }

  /**
   * The next task for a worker that has just finished one and still holds its lock, or null to send
   * it to {@link #awaitTask}. A host's own queue is never asked in this way: it may count on seeing
   * the calls that the JDK makes.
   */
  @Nullable Runnable pollWhileBusy() {
    int word = pool.control.get();
    if (word >= STOP || workerCount(word) > pool.limits.maximumPoolSize) {
      return null;
    }
    if (pool.ownQueue != null) {
      return pool.ownQueue.pollEagerly();
    }
    return pool.isPlainStore ? pool.queue.poll() : null;
  }

  /** Waits for a worker's next task. Null means that it has given up its place and must leave. */
  public final @Nullable Runnable awaitTask() {
    boolean waitedInVain = false;
    while (true) {
      int word = pool.control.get();
      if (word >= STOP || (word >= SHUTDOWN && pool.queue.isEmpty())) {
        pool.control.decrementAndGet();
        return null;
      }
      int workers = workerCount(word);
      boolean mayTimeOut = pool.limits.allowCoreThreadTimeOut || workers > pool.limits.corePoolSize;
      boolean surplus = workers > pool.limits.maximumPoolSize || (mayTimeOut && waitedInVain);
      if (surplus && (workers > 1 || pool.queue.isEmpty())) {
        if (pool.control.compareAndSet(word, word - 1)) {
          return null;
        }
        continue;
      }
      try {
        Runnable task =
            mayTimeOut
                ? pool.queue.poll(pool.limits.keepAliveNanos, TimeUnit.NANOSECONDS)
                : pool.queue.take();
        if (task != null) {
          return task;
        }
        waitedInVain = true;
      } catch (InterruptedException lookAgain) {
        waitedInVain = false;
      }
    }
  }

  /** Called by a worker as its last act. One that failed has not given up its place yet. */
  void workerLeft(Worker worker, boolean failed) {
    if (failed) {
      pool.control.decrementAndGet();
    }
    unregister(worker);
    lifecycle.tryTerminate();
    int word = pool.control.get();
    if (word < STOP
        && (failed || workerCount(word) < workersNeeded())
        && reservePlace(null, false)) {
      startWorker(null, /* bySubmitter= */ false);
    }
  }

  /**
   * A submitter queues its task and then looks for a worker; a worker gives up its place and then
   * looks here for a task. So one of them starts the worker that the task needs.
   */
  private int workersNeeded() {
    int permanent = pool.limits.allowCoreThreadTimeOut ? 0 : pool.limits.corePoolSize;
    return permanent == 0 && !pool.queue.isEmpty() ? 1 : permanent;
  }

  boolean isStopping() {
    return pool.control.get() >= STOP;
  }

  PoolStatistics statistics() {
    return pool.statistics;
  }
}
