package dev.pooltune.core.engine;

import dev.pooltune.core.stats.Arrivals;
import dev.pooltune.core.stats.QueueOrder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/** The way into a pool's queue: applies the operator's limit, and times some of the tasks. */
final class Intake {
  private final BlockingQueue<Runnable> queue;
  private final Arrivals arrivals;
  private final ReentrantLock turns = new ReentrantLock();
  private final Limits limits;

  Intake(BlockingQueue<Runnable> queue, Limits limits, Arrivals arrivals) {
    this.limits = limits;
    this.queue = queue;
    this.arrivals = arrivals;
  }

  boolean offer(Runnable task) {
    int limit = limits.queueLimit;
    return limit == Limits.NO_QUEUE_LIMIT ? queue.offer(task) : offerWithin(limit, task);
  }

  boolean offerSampled(Runnable task) {
    Arrivals.Arrival arrival = arrivals.arriving(task);
    boolean queued = false;
    try {
      queued = offer(task);
      return queued;
    } finally {
      if (arrival != null && queued) {
        arrivals.queued(arrival);
      } else if (arrival != null) {
        arrivals.refused(arrival);
      }
    }
  }

  /**
   * Racing submitters take turns at a plain FIFO queue, so its limit is exact. Any other may call
   * back into the pool, so it gets no lock, and they can pass its limit by one task each.
   */
  private boolean offerWithin(int limit, Runnable task) {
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
