package dev.pooltune.core.stats;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One thread of a pool that has a {@link PoolMeter}. Only that thread reports to it. A task that
 * starts while another runs is part of that other.
 */
public final class WorkerMeter {
  private static final AtomicLongFieldUpdater<WorkerMeter> STEPS =
      AtomicLongFieldUpdater.newUpdater(WorkerMeter.class, "steps");

  final long threadId;
  private final PoolMeter pool;
  private final TaskMeter meter;

  /** Weak, since a thread that has ended still holds its context class loader. */
  private final WeakReference<Thread> thread;

  /** Rises as a task starts and as it ends, so it is odd while one runs. */
  private volatile long steps;

  /** Others read it only for gauges, so it is plain. */
  private @Nullable Object task;

  @SuppressWarnings("deprecation") // Its successor is missing before JDK 19.
  WorkerMeter(PoolMeter pool, Thread thread) {
    this.pool = pool;
    this.meter = pool.statistics.newMeter();
    this.thread = new WeakReference<>(thread);
    this.threadId = thread.getId();
  }

  /** The thread begins to report. */
  public void joined() {
    meter.workerStarted();
  }

  /** Something that was offered has left the queue, whether or not it counts as a task. */
  public void took(Runnable offered) {
    if (task == null) {
      pool.statistics.queueWaits().taken(offered);
    }
  }

  /** A task starts. One that was not offered has not waited. */
  public void started(Object next, boolean offered) {
    if (task == null) {
      task = next;
      STEPS.lazySet(this, steps + 1);
      int weight = meter.begin(next);
      if (weight != 0 && !offered) {
        pool.statistics.startedAtOnce(weight);
      }
    }
  }

  /** Ends the running task, if it is this one. Null stands for any. */
  @SuppressWarnings("ReferenceEquality") // equals() is the host's code.
  public void ended(@Nullable Object which) {
    Object running = task;
    if (running != null && (which == null || which == running)) {
      task = null;
      STEPS.lazySet(this, steps + 1);
      meter.end(running);
    }
  }

  /** Ends the running task, as a failure unless that is null. */
  public void threw(@Nullable Throwable failure) {
    if (task != null) {
      meter.threw(failure);
      ended(null);
    }
  }

  /** The thread works for the pool no longer. */
  public void left() {
    ended(null);
    pool.remove(this);
    meter.workerLeft();
  }

  /** Also forgets a worker whose thread has ended without a word. */
  void tick() {
    meter.tick();
    if (liveThread() == null) {
      pool.remove(this);
    }
  }

  boolean isBusy() {
    return steps % 2 != 0;
  }

  long completedTasks() {
    return steps / 2;
  }

  @Nullable WorkerSnapshot snapshot() {
    Thread live = liveThread();
    long step = steps;
    Object running = task;
    boolean busy = step % 2 != 0;
    TaskInfo info = busy && running != null ? meter.describe(running) : null;
    return live == null
        ? null
        : new WorkerSnapshot(live, busy, step / 2, info, meter.runningMillis());
  }

  private @Nullable Thread liveThread() {
    Thread found = thread.get();
    return found != null && found.isAlive() ? found : null;
  }
}
