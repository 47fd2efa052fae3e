package dev.pooltune.core.registry;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.pooltune.core.support.BareThread;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.Log;
import java.util.LinkedList;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run the {@link Scheduler}'s jobs, in order.
 *
 * <p>One runner at a time is <em>active</em>, and takes the jobs. If a job holds it up while others
 * wait, it is left behind with that job, and another runner becomes active. A runner that comes
 * back is a spare, and ends unless it is soon needed.
 */
final class Runners implements Runnable {
  /** How often {@link #supervise} is to be called while jobs wait. */
  static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  static final int MOST_THREADS = 128;

  /** The last few threads are not given to pools that may block, so that the rest is served. */
  private static final int RESERVED_THREADS = 8;

  /**
   * A runner that is runnable may only lack a CPU, which one more thread would not mend. So it gets
   * this many looks, and one that waits or is blocked gets three. Counting looks, and not time,
   * also keeps a pause of the whole JVM from counting.
   */
  private static final int LOOKS_AT_ONE_JOB = 20;

  private static final int WEIGHT_OF_A_LOOK_AT_WAITING = 7;
  private static final long KEEP_ALIVE_NANOS = TimeUnit.MILLISECONDS.toNanos(2500);

  private final Log log;

  @GuardedBy("this")
  @SuppressWarnings("JdkObsolete") // An ArrayDeque that runs out of memory as it grows loses all.
  private final Queue<Runnable> jobs = new LinkedList<>();

  @GuardedBy("this")
  private @Nullable Thread active;

  /** Those that are still starting count too. */
  @GuardedBy("this")
  private int threads;

  /** Changed only under the lock. */
  private volatile int busyThreads;

  private volatile boolean activeStays;

  @GuardedBy("this")
  private boolean activeIsBusy;

  @GuardedBy("this")
  private int looks;

  @GuardedBy("this")
  private long lastLookNanos = System.nanoTime();

  Runners(Log log) {
    this.log = log;
  }

  /** Keeps the active runner for good, since a host in trouble may have no thread left to give. */
  void keepOne() {
    activeStays = true;
  }

  synchronized void add(Runnable job) {
    jobs.add(job);
    if (!activeIsBusy) {
      notifyAll();
    }
  }

  boolean areScarce() {
    return busyThreads > MOST_THREADS - RESERVED_THREADS;
  }

  /** Sees to it that waiting jobs have a runner, and returns whether any wait. */
  synchronized boolean supervise() {
    if (jobs.isEmpty()) {
      return false;
    }
    if (active != null && activeIsBusy && isHeldUp(active)) {
      active = null;
      activeIsBusy = false;
      notifyAll();
    }
    if (active == null && threads == busyThreads && threads < MOST_THREADS) {
      BareThread.create(null, this, "pooltune-runner").start();
      threads++;
    }
    return true;
  }

  @GuardedBy("this")
  private boolean isHeldUp(Thread runner) {
    long now = System.nanoTime();
    if (now - lastLookNanos >= LOOK_NANOS) {
      lastLookNanos = now;
      looks += runner.getState() == Thread.State.RUNNABLE ? 1 : WEIGHT_OF_A_LOOK_AT_WAITING;
    }
    return looks >= LOOKS_AT_ONE_JOB;
  }

  @Override
  public void run() {
    try {
      while (runNextJob()) {
        // A method of its own, so that no job, and thus no pool, stays reachable from this stack.
      }
    } catch (Throwable heapIsFull) {
      // Waiting failed. The host must not see our thread die with a stack trace.
    } finally {
      synchronized (this) {
        threads--;
        stepDown();
      }
    }
  }

  private boolean runNextJob() {
    Runnable job = take();
    if (job == null) {
      return false;
    }
    try {
      job.run();
    } catch (Throwable e) {
      if (log.isDebug()) {
        log.debug("A job failed: " + HostText.describe(e));
      }
    } finally {
      synchronized (this) {
        busyThreads--;
        activeIsBusy &= !isActive();
      }
    }
    return true;
  }

  /** Returns null once this thread has had nothing to do for the keep-alive time. */
  private synchronized @Nullable Runnable take() {
    long idleSince = System.nanoTime();
    while (jobs.isEmpty() || (active != null && !isActive())) {
      long left = KEEP_ALIVE_NANOS - (System.nanoTime() - idleSince);
      try {
        if (activeStays && isActive()) {
          wait();
        } else if (left > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, left);
        } else {
          return null;
        }
      } catch (InterruptedException ignored) {
        // Some hosts interrupt every thread that they find. Pools may still need this one.
      }
    }
    // An interrupt that the last job left behind is not meant for this one.
    Thread.interrupted();
    active = Thread.currentThread();
    activeIsBusy = true;
    busyThreads++;
    looks = 0;
    return jobs.poll();
  }

  @GuardedBy("this")
  private void stepDown() {
    if (isActive()) {
      active = null;
      notifyAll();
    }
  }

  @GuardedBy("this")
  private boolean isActive() {
    return Thread.currentThread().equals(active);
  }
}
