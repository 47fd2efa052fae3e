package dev.pooltune.core.executor;

import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the tasks that a pool has turned away for good.
 *
 * <p>Most rejections are plain, and count at once. But the application's own handler may return
 * because it has queued the task, and its own {@code execute} may catch the exception and queue the
 * task. Such a rejection is <i>doubtful</i>. The submitting thread cannot tell what became of the
 * task without asking the host, and even then a worker may have taken it. So our thread does the
 * sum: of all tasks submitted, those that are neither queued, running nor completed are missing,
 * and each newly missing task confirms one doubtful rejection, a tick or two after it happened.
 */
public final class RejectionCounter {
  /** The most submitters that we allow for being between a count here and the queue. */
  private static final int RACING_SUBMITTERS = 64;

  /** A doubtful rejection that this many ticks have not confirmed is dismissed. */
  private static final int TICKS_IN_DOUBT = 5;

  private final AtomicLong rejected = new AtomicLong();
  private final AtomicLong doubtful = new AtomicLong();
  private final AtomicLong submitted = new AtomicLong();

  /** Set for good once a rejection could be doubtful. Other pools do not pay for the sum. */
  private volatile boolean auditing;

  private volatile boolean mostlyQueued;

  // Only the audit uses these, and two audits of a pool never overlap.
  private long submittedBefore;
  private long doubtfulBefore;
  private long missingBefore;
  private long confirmed;
  private long unconfirmed;
  private int ticksWithoutDoubt;

  /** The missing tasks that are accounted for. Negative if tasks were queued uncounted. */
  private long knownMissing;

  RejectionCounter() {}

  /** A call of {@code execute} is returning. */
  public void submitted() {
    if (auditing) {
      submitted.incrementAndGet();
    }
  }

  long count() {
    return rejected.get();
  }

  /** Whether the doubtful rejections so far have mostly ended in the queue. */
  boolean mostlyQueued() {
    return mostlyQueued;
  }

  void startAuditing() {
    auditing = true;
  }

  /** Tasks that we have taken out of the queue were not rejected. */
  void removed(int tasks) {
    submitted.addAndGet(auditing ? -tasks : 0);
  }

  /** Returns the handler to call for one task: the given one, or one that calls it and counts. */
  RejectedExecutionHandler rejecting(
      RejectedExecutionHandler handler, boolean running, boolean executeMayCatch) {
    if (running && (executeMayCatch || RejectionPolicy.of(handler).isCustom())) {
      try {
        return new CountingHandler(handler, executeMayCatch);
      } catch (OutOfMemoryError noRoomForDoubt) {
        // The handler must still be called.
      }
    }
    rejected.incrementAndGet();
    return handler;
  }

  /** Called about once a second while the pool runs. */
  void audit(ExecutorPool pool) {
    if (!auditing) {
      return;
    }
    // Reading in the order in which tasks move can count one twice, but misses none. So the first
    // sum is never too high, and the second, read against that order, is too low only by a race.
    long completedEarly = pool.completedTaskCount();
    long submittedEarly = submitted.get();
    long newDoubts = doubtful.get() - doubtfulBefore;
    int queued = pool.queueLength();
    long missingAtLeast =
        submittedEarly - queued - mayHoldTask(pool.workers(), queued) - pool.completedTaskCount();
    int active = pool.activeCount();
    long submittedLate = submitted.get();
    long missingAtMost = submittedLate - queued - active - completedEarly;

    int leeway = submittedLate == submittedBefore ? 0 : RACING_SUBMITTERS;
    knownMissing = Math.min(knownMissing, missingAtMost + leeway);
    submittedBefore = submittedLate;
    // The latest of the new doubts may be exceptions on their way to an execute that catches them.
    long missing = missingAtLeast - Math.min(newDoubts, RACING_SUBMITTERS);
    // A task that was handed to a worker who has yet to wake seems missing too, but not for long.
    confirm(Math.min(missing, missingBefore), newDoubts);
    missingBefore = missingAtLeast;
  }

  private void confirm(long missing, long newDoubts) {
    ticksWithoutDoubt = newDoubts > 0 ? 0 : ticksWithoutDoubt + 1;
    unconfirmed = ticksWithoutDoubt > TICKS_IN_DOUBT ? 0 : unconfirmed + newDoubts;
    if (missing > knownMissing) {
      long lost = Math.min(missing - knownMissing, unconfirmed);
      knownMissing = missing;
      unconfirmed -= lost;
      confirmed += lost;
      rejected.addAndGet(lost);
    }
    mostlyQueued = doubtfulBefore > 2 * confirmed;
    doubtfulBefore += newDoubts;
  }

  /** A worker that has just taken a task is not yet busy. One asleep at an empty queue has none. */
  private static int mayHoldTask(List<WorkerSnapshot> workers, int queued) {
    int count = 0;
    for (WorkerSnapshot worker : workers) {
      if (queued > 0 || worker.isBusy() || worker.thread().getState() == Thread.State.RUNNABLE) {
        count++;
      }
    }
    return count;
  }

  private final class CountingHandler implements RejectedExecutionHandler {
    private final RejectedExecutionHandler handler;
    private final boolean executeMayCatch;

    CountingHandler(RejectedExecutionHandler handler, boolean executeMayCatch) {
      this.handler = handler;
      this.executeMayCatch = executeMayCatch;
    }

    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
      boolean returned = false;
      try {
        handler.rejectedExecution(task, pool);
        returned = true;
      } finally {
        if (returned) {
          doubtful.incrementAndGet();
        } else if (executeMayCatch) {
          doubtful.incrementAndGet();
          submitted();
        } else {
          rejected.incrementAndGet();
        }
      }
    }
  }
}
