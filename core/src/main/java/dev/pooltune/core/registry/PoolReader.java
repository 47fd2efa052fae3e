package dev.pooltune.core.registry;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.support.HostText;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Takes one pool's readings. What may block in the host's code is done only on a runner, and on one
 * at a time, so a pool that never answers costs one thread and hangs no JMX client.
 */
public final class PoolReader {
  /** A pool counts as blocked once it has kept our thread waiting for so long. */
  private static final long WAITING_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** The same for a thread that is runnable, which on a busy machine may only lack a CPU. */
  private static final long RUNNABLE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** A request waits in steps, so that a pause of the JVM uses up only one. */
  private static final long STEP_MILLIS = 50;

  private static final int MOST_STEPS = 60;

  private final Pool pool;
  private final Scheduler scheduler;

  /** The runner that is in the pool's code. */
  @GuardedBy("this")
  private @Nullable Thread visitor;

  /** When it went in, by {@link #unpausedNanos}. */
  @GuardedBy("this")
  private long enteredNanos;

  PoolReader(Pool pool, Scheduler scheduler) {
    this.pool = pool;
    this.scheduler = scheduler;
  }

  /** A fresh reading. Like {@link #ask}, it fails where it would hang. */
  public Reading read() {
    return mayBlock() ? ask(() -> take(true)) : take(true);
  }

  /** A fresh reading that leaves the queue alone, which a pool on our engine can always give. */
  public Reading readWithoutQueue() {
    return pool.blocksOnlyInItsQueue() ? take(false) : ask(() -> take(false));
  }

  /**
   * Has a runner put a question to the pool, and waits for the answer: three seconds at most, and
   * not at all if the pool is known to be blocked.
   *
   * @throws IllegalStateException if the pool throws or does not answer
   */
  public <T> T ask(Callable<T> question) {
    if (isBlocked()) {
      throw noAnswer();
    }
    FutureTask<T> answer = new FutureTask<>(() -> visit(question));
    scheduler.execute(answer);
    try {
      for (int step = 0; step < MOST_STEPS && (answer.isDone() || !isBlocked()); step++) {
        try {
          return answer.get(STEP_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
          // The loop looks again whether the pool is blocked.
        }
      }
      throw noAnswer();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw cause instanceof RuntimeException
          ? (RuntimeException) cause
          : new IllegalStateException(HostText.describe(cause), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The wait for the pool's answer was interrupted.", e);
    } finally {
      answer.cancel(false);
    }
  }

  /** For how long a runner has been in the pool's code, pauses of the JVM not counted; or 0. */
  synchronized long blockedNanos() {
    return visitor == null ? 0 : unpausedNanos() - enteredNanos;
  }

  /**
   * The tasks completed and rejected so far, if the pool is running and has none now. Otherwise, or
   * if asking could block, {@link Pool#UNKNOWN}. Far cheaper than a reading.
   */
  long tasksIfIdle() {
    boolean idle =
        !mayBlock()
            && pool.queueLength() == 0
            && pool.activeCount() == 0
            && pool.runState() == RunState.RUNNING;
    return idle ? pool.completedTaskCount() + pool.rejectedTaskCount() : Pool.UNKNOWN;
  }

  /** Ticks the pool and reads it, on the calling runner. Null if an earlier call is still out. */
  @Nullable Reading tick() {
    if (!enter()) {
      return null;
    }
    try {
      if (pool.runState() == RunState.TERMINATED) {
        return take(false);
      }
      pool.tick();
      return take(true);
    } finally {
      leave();
    }
  }

  /** Ticks the pool on the calling runner, unless an earlier call is still out. */
  void tickWithoutReading() {
    if (enter()) {
      try {
        pool.tick();
      } finally {
        leave();
      }
    }
  }

  /** Reads the pool on the calling runner, between ticks. Null if another call is out. */
  @Nullable Reading look() {
    if (!mayBlock()) {
      return take(true);
    } else if (!enter()) {
      return null;
    }
    try {
      return take(true);
    } finally {
      leave();
    }
  }

  private Reading take(boolean withQueue) {
    return new Reading(pool, System.nanoTime(), withQueue);
  }

  /** The queues that cannot block are our own, and the JDK's that is always empty. */
  private boolean mayBlock() {
    return !pool.blocksOnlyInItsQueue()
        || (pool.queueKind() != QueueKind.RESIZABLE
            && !pool.queueType().equals(SynchronousQueue.class.getName()));
  }

  /** In place of {@link #ask}, for a runner: to wait for another would tie up both. */
  <T> T visit(Callable<T> question) throws Exception {
    synchronized (this) {
      while (visitor != null && !isBlocked()) {
        wait(STEP_MILLIS);
      }
      if (!enter()) {
        throw noAnswer();
      }
    }
    try {
      return question.call();
    } finally {
      leave();
    }
  }

  private synchronized boolean enter() {
    if (visitor != null || (scheduler.isShortOfRunners() && mayBlock())) {
      return false;
    }
    visitor = Thread.currentThread();
    enteredNanos = unpausedNanos();
    return true;
  }

  private synchronized void leave() {
    visitor = null;
    notifyAll();
  }

  private synchronized boolean isBlocked() {
    boolean runnable = visitor != null && visitor.getState() == Thread.State.RUNNABLE;
    return blockedNanos() > (runnable ? RUNNABLE_NANOS : WAITING_NANOS);
  }

  private long unpausedNanos() {
    long now = System.nanoTime();
    return now - scheduler.pausedNanos(now);
  }

  private static IllegalStateException noAnswer() {
    return new IllegalStateException("The pool or its queue does not answer. See a thread dump.");
  }
}
