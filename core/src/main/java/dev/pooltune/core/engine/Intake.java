package dev.pooltune.core.engine;

import dev.pooltune.core.stats.Arrival;
import dev.pooltune.core.stats.Arrivals;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.Rejections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The way into a pool's queue: applies the operator's limit, and times some of the tasks. */
final class Intake {
  private final BlockingQueue<Runnable> queue;
  private final Arrivals arrivals;
  private final Rejections rejections;
  private final ReentrantLock turns = new ReentrantLock();
  private final Limits limits;

  Intake(BlockingQueue<Runnable> queue, Limits limits, PoolStatistics statistics) {
    this.limits = limits;
    this.queue = queue;
    this.arrivals = statistics.arrivals();
    this.rejections = statistics.rejections();
  }

  boolean offer(Runnable task) {
    int limit = limits.queueLimit;
    return limit == Limits.NO_QUEUE_LIMIT ? queue.offer(task) : offerWithin(limit, task);
  }

  boolean offerSampled(Runnable task) {
    Arrival arrival = arrivals.arriving(task);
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

  /** Gives a task to the rejection handler, which may queue it after all. */
  void reject(Runnable task, PoolHost host) {
    Arrival arrival = rejections.picks() ? sampleRejected(task, host) : null;
    boolean returned = false;
    try {
      host.reject(task);
      returned = true;
    } finally {
      if (arrival != null) {
        rejections.handled(arrival, returned);
      }
    }
  }

  private @Nullable Arrival sampleRejected(Runnable task, PoolHost host) {
    try {
      return rejections.handling(task, host.hasCustomHandler());
    } catch (OutOfMemoryError | LinkageError noRoomToMeasure) {
      return null;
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
