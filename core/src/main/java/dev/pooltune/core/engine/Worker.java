package dev.pooltune.core.engine;

import dev.pooltune.core.stats.Measuring;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.TaskMeter;
import dev.pooltune.core.stats.WorkerSnapshot;
import dev.pooltune.core.support.RunningJdk;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One thread's loop: take a task, run it between the host's hooks, count it. */
final class Worker implements Runnable {
  private static final int STARTING = 0;
  private static final int IDLE = 1;
  private static final int BUSY = 2;
  private static final int BEING_INTERRUPTED = 3;

  private static final AtomicIntegerFieldUpdater<Worker> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Worker.class, "state");
  private static final AtomicLongFieldUpdater<Worker> COMPLETED =
      AtomicLongFieldUpdater.newUpdater(Worker.class, "completedTasks");

  private final Engine engine;
  private final PoolHost host;
  private final PoolStatistics statistics;
  private final TaskMeter meter;
  private final long createdNanos = System.nanoTime();
  private final PoolHost.WorkerThread workerThread;

  /**
   * A lock that is not reentrant, so that a task that calls a setter does not interrupt itself.
   *
   * <pre>
   * STARTING -> IDLE                       the thread has begun
   * IDLE -> BUSY -> IDLE                   by the worker, around tasks that follow without a wait
   * IDLE -> BEING_INTERRUPTED -> IDLE      by a holder of the main lock
   * </pre>
   *
   * The worker writes IDLE and then reads the run state and the limits; whoever changes those
   * writes them and then reads this. All are volatile, so one of the two sees the other.
   */
  private volatile int state = STARTING;

  private volatile long completedTasks;

  /** The task that runs, or is about to. Others read it only for gauges, so it is plain. */
  private @Nullable Runnable task;

  Worker(Engine engine, PoolHost host, @Nullable Runnable firstTask) {
    this.engine = engine;
    this.host = host;
    this.statistics = engine.statistics();
    this.meter = statistics.newMeter();
    this.task = firstTask;
    this.workerThread = host.newWorkerThread(this);
  }

  /** Runs this class's initializer. */
  static void initialize() {}

  /** Tasks pass through the field, because a dead local would keep one alive while we wait. */
  @Override
  public void run() {
    state = IDLE;
    boolean failed = true;
    try {
      meter.workerStarted();
      if (task != null) {
        statistics.startedWithoutQueueing(createdNanos);
      }
      while (task != null || awaitTask()) {
        runWhileTasksFollow();
      }
      failed = false;
    } finally {
      engine.workerLeft(this, failed);
      meter.workerLeft();
    }
  }

  private void runWhileTasksFollow() {
    lock();
    try {
      for (Runnable next = task; next != null; next = taken(engine.pollWhileBusy())) {
        runWithHooks(next);
      }
    } finally {
      state = IDLE;
    }
  }

  private boolean awaitTask() {
    // The host's route only adds stack frames, and linking it can need memory.
    task = taken(Measuring.isKnownToBePossible() ? host.awaitTask() : engine.awaitTask());
    return task != null;
  }

  private @Nullable Runnable taken(@Nullable Runnable next) {
    if (next != null) {
      statistics.queueWaits().taken(next);
    }
    return next;
  }

  private void runWithHooks(Runnable next) {
    task = next;
    try {
      Thread thread = Thread.currentThread();
      alignInterrupt(thread);
      host.beforeExecute(thread, next);
      if (RunningJdk.IS_8) {
        runAsJdk8(next);
      } else {
        runAsLaterJdks(next);
      }
    } finally {
      task = null;
      // A release store: a reader that sees the count no longer sees the task as running.
      COMPLETED.lazySet(this, completedTasks + 1);
    }
  }

  /** {@code afterExecute} runs once, and a checked exception ends the thread inside an Error. */
  private void runAsJdk8(Runnable next) {
    Throwable failure = null;
    try {
      meter.run(next);
    } catch (RuntimeException | Error unchecked) {
      failure = unchecked;
      throw unchecked;
    } catch (Throwable checked) {
      failure = checked;
      throw new Error(checked);
    } finally {
      host.afterExecute(next, failure);
    }
  }

  /** If {@code afterExecute} throws after a task that succeeded, it is told of its own failure. */
  private void runAsLaterJdks(Runnable next) {
    try {
      meter.run(next);
      host.afterExecute(next, null);
    } catch (Throwable failure) {
      host.afterExecute(next, failure);
      throw failure;
    }
  }

  /** A task starts interrupted if, and only if, the pool is stopping. */
  private void alignInterrupt(Thread thread) {
    // The state is read again after clearing, since the interrupt may have been shutdownNow's.
    boolean stopping = engine.isStopping() || (Thread.interrupted() && engine.isStopping());
    if (stopping && !thread.isInterrupted()) {
      thread.interrupt();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder only calls interrupt(), and lets go.
  private void lock() {
    while (!STATE.compareAndSet(this, IDLE, BUSY)) {
      Thread.yield();
    }
  }

  void interruptIfIdle() {
    Thread thread = thread();
    if (!thread.isInterrupted() && STATE.compareAndSet(this, IDLE, BEING_INTERRUPTED)) {
      try {
        interrupt(thread);
      } finally {
        state = IDLE;
      }
    }
  }

  void interruptIfStarted() {
    Thread thread = thread();
    if (state != STARTING && !thread.isInterrupted()) {
      interrupt(thread);
    }
  }

  private static void interrupt(Thread thread) {
    try {
      thread.interrupt();
    } catch (SecurityException refused) {
      // The JDK goes on to the other workers, as long as it has a SecurityManager.
      if (!RunningJdk.HAS_SECURITY_MANAGER) {
        throw refused;
      }
    }
  }

  /** As in the JDK, a worker whose thread has not begun yet counts as active. */
  boolean isActive() {
    int current = state;
    return current == STARTING || (current == BUSY && task != null);
  }

  long completedTasks() {
    return completedTasks;
  }

  TaskMeter meter() {
    return meter;
  }

  PoolHost.WorkerThread workerThread() {
    return workerThread;
  }

  /** Only for a worker that has been added to the pool. */
  private Thread thread() {
    return Objects.requireNonNull(workerThread.thread());
  }

  WorkerSnapshot snapshot() {
    long completed = completedTasks;
    boolean busy = state == BUSY;
    Runnable running = task;
    return new WorkerSnapshot(
        thread(),
        busy,
        completed,
        busy && running != null ? meter.describe(running) : null,
        meter.runningMillis());
  }
}
