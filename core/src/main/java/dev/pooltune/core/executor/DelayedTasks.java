package dev.pooltune.core.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the due and the cancelled tasks of one delay queue. A count is exact up to 48 tasks, and
 * beyond that an estimate, which looks at about 150 of 50,000 tasks and 200 of a million.
 */
final class DelayedTasks {
  private static final int SHORTEST_QUEUE_TO_SEARCH = 1000;
  private static final long SEARCH_INTERVAL_NANOS = SECONDS.toNanos(5);

  // The last search for cancelled tasks. Racing readers can only repeat it.
  private volatile long searchedNanos = System.nanoTime() - SEARCH_INTERVAL_NANOS;
  private volatile int cancelled;
  private volatile int live;

  /** How long ago a task fell due; 0 if it has not. */
  static long lateNanos(@Nullable Object task) {
    return task instanceof Delayed ? Math.max(0, -((Delayed) task).getDelay(NANOSECONDS)) : 0;
  }

  static int due(BlockingQueue<Runnable> queue) {
    // The queue is copied under its lock, which is worth it only if the head is late.
    return lateNanos(queue.peek()) > 0 ? estimate(queue.toArray(), task -> lateNanos(task) > 0) : 0;
  }

  int cancelled(BlockingQueue<Runnable> queue, long nowNanos) {
    int length = queue.size();
    if (length < SHORTEST_QUEUE_TO_SEARCH) {
      return 0;
    }
    if (nowNanos - searchedNanos >= SEARCH_INTERVAL_NANOS) {
      searchedNanos = nowNanos;
      Object[] tasks = queue.toArray();
      cancelled = estimate(tasks, DelayedTasks::isCancelled);
      live = tasks.length - cancelled;
    }
    // A queue that has shrunk since the search may have been purged.
    return Math.max(0, Math.min(cancelled, length - live));
  }

  /** The application's own futures are not asked: their {@code isCancelled} could do anything. */
  private static boolean isCancelled(Object task) {
    return task instanceof FutureTask
        && task.getClass().getName().startsWith("java.")
        && ((FutureTask<?>) task).isCancelled();
  }

  /**
   * Each task that is looked at stands for those up to the next. The steps grow, because the array
   * is a heap: a few due tasks among many are near its front, and even steps would miss them.
   */
  private static int estimate(Object[] heap, Predicate<Object> counts) {
    int count = 0;
    int index = 0;
    while (index < heap.length) {
      // An odd step cannot fall in with tasks that alternate.
      int step = Math.min(Math.max(1, index / 16 - 1) | 1, heap.length - index);
      count += counts.test(heap[index + step / 2]) ? step : 0;
      index += step;
    }
    return count;
  }
}
