package dev.pooltune.core.executor;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.QueueOrder;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;

/** Operations on any application's queue. */
public final class Queues {
  private static final int CAPACITY_ATTEMPTS = 16;

  private Queues() {}

  /**
   * The queue's own bound. No queue tells it in one call, so a busy one is asked until it agrees.
   */
  public static int capacityOf(BlockingQueue<?> queue) {
    if (queue instanceof TaskQueue) {
      return ((TaskQueue<?>) queue).capacity();
    }
    long capacity = -1;
    for (int attempt = 0; attempt < CAPACITY_ATTEMPTS; attempt++) {
      int room = queue.remainingCapacity();
      long reading = room == Settings.UNBOUNDED ? room : (long) room + queue.size();
      if (reading == capacity) {
        break;
      }
      capacity = reading;
    }
    // Nobody chooses a bound this near the limit: it is an unbounded queue, read while it moved.
    return capacity > Settings.UNBOUNDED - 1_000_000 ? Settings.UNBOUNDED : (int) capacity;
  }

  /** Whether {@link #capacityOf} would run only the JDK's code. */
  public static boolean hasPlainCapacity(BlockingQueue<?> queue) {
    return QueueOrder.areJdkMethods(queue, "remainingCapacity", "size");
  }

  /** Returns how many tasks it has removed. */
  static int removeCancelled(BlockingQueue<Runnable> queue) {
    int removed = 0;
    try {
      for (Iterator<Runnable> tasks = queue.iterator(); tasks.hasNext(); ) {
        if (isCancelled(tasks.next())) {
          tasks.remove();
          removed++;
        }
      }
    } catch (ConcurrentModificationException iteratorFailsFast) {
      for (Object task : queue.toArray()) {
        if (isCancelled(task) && queue.remove(task)) {
          removed++;
        }
      }
    }
    return removed;
  }

  private static boolean isCancelled(Object task) {
    return task instanceof Future && ((Future<?>) task).isCancelled();
  }
}
