package dev.pooltune.core.engine;

import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.QueueWaits;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/** The way into a pool's queue: applies the operator's limit, and times some of the tasks. */
public final class Intake {
  /** The limit that leaves the decision to the queue. */
  public static final int NO_LIMIT = Integer.MAX_VALUE;

  private final BlockingQueue<Runnable> queue;
  private final QueueWaits waits;
  private final ReentrantLock turns = new ReentrantLock();
  private volatile int limit = NO_LIMIT;

  Intake(BlockingQueue<Runnable> queue, QueueWaits waits) {
    this.queue = queue;
    this.waits = waits;
  }

  /** Has {@code execute} treat the queue as full at this length. */
  public void setLimit(int limit) {
    this.limit = limit;
  }

  public int limit() {
    return limit;
  }

  boolean offer(Runnable task) {
    return limit == NO_LIMIT ? queue.offer(task) : offerWithinLimit(task);
  }

  boolean offerSampled(Runnable task) {
    QueueWaits.Arrival arrival = waits.arriving(task);
    boolean queued = false;
    try {
      queued = offer(task);
      return queued;
    } finally {
      if (arrival != null && queued) {
        waits.queued(arrival);
      } else if (arrival != null) {
        waits.refused(arrival);
      }
    }
  }

  /**
   * Racing submitters take turns at a plain FIFO queue, so its limit is exact. Any other may call
   * back into the pool, so it gets no lock, and they can pass its limit by one task each.
   */
  private boolean offerWithinLimit(Runnable task) {
    if (QueueOrder.of(queue) != QueueOrder.FIFO) {
      return queue.size() < limit && queue.offer(task);
    }
    turns.lock();
    try {
      return queue.size() < limit && queue.offer(task);
    } finally {
      turns.unlock();
    }
  }
}
