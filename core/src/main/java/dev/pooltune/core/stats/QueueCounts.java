package dev.pooltune.core.stats;

import dev.pooltune.core.queue.TaskQueue;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks have left a queue, and how many are in it. Our own queue knows both. For any other
 * the workers count what they take, which misses the tasks that the application removes.
 */
final class QueueCounts {
  // One of these two is null. Another engine's queue is known only by its length.
  private final @Nullable BlockingQueue<Runnable> queue;
  private final @Nullable IntSupplier length;

  private final @Nullable TaskQueue<?> ownQueue;
  private final AtomicLong takes = new AtomicLong();
  private final AtomicInteger largestLength = new AtomicInteger();

  /**
   * Counts offers where a submitter must not call {@code size()}: it is the host's code, or walks
   * the queue. Otherwise null. Each tick puts it right.
   */
  private final @Nullable AtomicLong offers;

  /** With {@link #offers}: the tasks that a rejection handler was given since the last tick. */
  private final AtomicLong handled = new AtomicLong();

  /** Whether the handler queued most of its tasks when it last had some. */
  private volatile boolean handlerQueues = true;

  QueueCounts(@Nullable BlockingQueue<Runnable> queue, @Nullable IntSupplier length) {
    this.queue = queue;
    this.length = length;
    this.ownQueue = queue instanceof TaskQueue ? (TaskQueue<?>) queue : null;
    boolean mayAsk =
        ownQueue != null
            || (queue != null
                && QueueOrder.areJdkMethods(queue, "size")
                && !(queue instanceof LinkedTransferQueue));
    this.offers = mayAsk ? null : new AtomicLong();
  }

  long departures() {
    return ownQueue != null ? ownQueue.departures() : takes.get();
  }

  /** Returns the departures, with this one. */
  long countTake() {
    return ownQueue != null ? ownQueue.departures() : takes.incrementAndGet();
  }

  void countOffer(boolean rejected) {
    if (offers != null) {
      (rejected ? handled : offers).incrementAndGet();
    }
  }

  void countRefusal() {
    if (offers != null) {
      offers.decrementAndGet();
    }
  }

  /** The place of a task that has been counted, and is about to be offered. */
  long nextPlace() {
    return offers != null ? Math.max(lastPlace(), takes.get() + 1) : lastPlace() + 1;
  }

  /** The place of the newest task in the queue. */
  private long lastPlace() {
    if (ownQueue != null) {
      return ownQueue.arrivals();
    }
    if (offers != null) {
      return offers.get() + (handlerQueues ? handled.get() : 0);
    }
    return takes.get() + size();
  }

  /** Whether a handler that has returned is likely to have queued the task that had this place. */
  boolean handlerHasQueued(long place) {
    return offers != null ? handlerQueues : lastPlace() >= place;
  }

  /** A task has entered at this place, which may have made the queue longer than ever. */
  void entered(long place) {
    if (ownQueue == null && handled.get() == 0 && place - takes.get() > largestLength.get()) {
      noteLength(offers != null ? (int) (place - takes.get()) : size());
    }
  }

  /** Asks the queue. Only our own threads may. */
  int measureLength() {
    int found = size();
    noteLength(found);
    return found;
  }

  /** The first task, if it can be had without running the host's code. */
  @Nullable Runnable head() {
    return queue != null && QueueOrder.areJdkMethods(queue, "peek") ? queue.peek() : null;
  }

  private int size() {
    return queue != null ? queue.size() : Objects.requireNonNull(length).getAsInt();
  }

  /** Puts the count of offers right, with what a tick has found. */
  void correct(long lastPlace) {
    if (offers != null) {
      long unexplained = lastPlace - offers.getAndSet(lastPlace);
      long tasks = handled.getAndSet(0);
      if (tasks > 0) {
        handlerQueues = unexplained * 2 >= tasks;
      }
    }
  }

  int largestLength() {
    return largestLength.get();
  }

  private void noteLength(int length) {
    int largest;
    do {
      largest = largestLength.get();
    } while (length > largest && !largestLength.compareAndSet(largest, length));
  }
}
