package dev.pooltune.core.engine;

import dev.pooltune.core.stats.QueueWaits;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** The way into a pool's queue: applies the operator's limit, and times some of the tasks. */
public final class Intake {
  /** The limit that leaves the decision to the queue. */
  public static final int NO_LIMIT = Integer.MAX_VALUE;

  private final BlockingQueue<Runnable> queue;
  private final QueueWaits waits;
  private final AtomicInteger offersUnderWay = new AtomicInteger();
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

  /** Holds no lock, since a host's {@code offer} may call back into the pool. */
  boolean offer(Runnable task) {
    QueueWaits.Arrival arrival = waits.arriving(task);
    boolean queued = false;
    try {
      queued = limit == NO_LIMIT ? queue.offer(task) : offerWithinLimit(task);
      return queued;
    } finally {
      if (arrival != null && queued) {
        waits.queued(arrival);
      } else if (arrival != null) {
        waits.refused(arrival);
      }
    }
  }

  /** Offers under way count as queued, so that racing submitters cannot pass the limit together. */
  private boolean offerWithinLimit(Runnable task) {
    long underWay = offersUnderWay.incrementAndGet();
    try {
      return queue.size() + underWay <= limit && queue.offer(task);
    } finally {
      offersUnderWay.decrementAndGet();
    }
  }
}
