package dev.pooltune.core.engine;

import dev.pooltune.core.stats.Mark;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.QueueWaits;
import dev.pooltune.core.stats.Submitters;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/** The way into a pool's queue: applies the operator's limit, and times some of the tasks. */
final class Intake {
  private final BlockingQueue<Runnable> queue;
  private final Limits limits;
  private final QueueWaits waits;
  private final Submitters submitters;
  private final ReentrantLock turns = new ReentrantLock();

  Intake(BlockingQueue<Runnable> queue, Limits limits, PoolStatistics statistics) {
    this.queue = queue;
    this.limits = limits;
    this.waits = statistics.queueWaits();
    this.submitters = statistics.submitters();
  }

  boolean offer(Runnable task) {
    Mark mark = waits.offering(task);
    boolean queued = false;
    try {
      if (mark != null) {
        submitters.addCurrentThread();
      }
      int limit = limits.queueLimit;
      queued = limit == Limits.NO_QUEUE_LIMIT ? queue.offer(task) : offerWithin(limit, task);
      return queued;
    } finally {
      waits.offered(mark, queued);
    }
  }

  /** Gives a task to the rejection handler. The application's own may queue it after all. */
  void reject(Runnable task, PoolHost host) {
    if (!host.hasCustomHandler()) {
      host.reject(task);
      return;
    }
    Mark mark = waits.rejecting(task);
    boolean returned = false;
    try {
      host.reject(task);
      returned = true;
    } finally {
      waits.offered(mark, returned);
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
