package dev.pooltune.core.queue;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One end of the queue: a position, a count of the elements that have passed it, and a light lock
 * over both, on cache lines of their own.
 *
 * <p>The lock and the published count share {@link #state}, so one volatile write both unlocks and
 * makes an operation take effect. That write is spelled out wherever the lock is used, because a
 * call to an unlock method could overflow the stack and leave the lock held:
 *
 * <pre>{@code
 * long outerHold = end.lock();
 * try {
 *   ...
 * } finally {
 *   end.state = end.count << 1 | outerHold;
 * }
 * }</pre>
 *
 * <p>A release store would not do. Callers offer and then read a flag of their own (is the pool
 * still running?) while another thread writes the flag and then asks whether the queue is empty;
 * one of them must see the other, as with the JDK's queue.
 *
 * <p>Nobody is woken on unlocking. A thread that finds the lock held backs off, which leaves the
 * holder to run many operations on a warm cache line.
 */
abstract class End<E> extends Padding {
  /** From {@link #tryLock}: another thread holds the lock. */
  static final long BUSY = -1;

  private static final long LOCKED = 1;

  @SuppressWarnings("rawtypes") // A class literal has no type arguments.
  private static final AtomicLongFieldUpdater<End> STATE =
      AtomicLongFieldUpdater.newUpdater(End.class, "state");

  /** The count at the last unlock, shifted left by one, plus one while locked. */
  volatile long state;

  /** Arrivals at the tail, departures at the head. */
  long count;

  /** The other end's published count when last read: a lower bound that saves a cache miss. */
  long otherCount;

  Chunk<E> chunk;
  int index;

  /** At the tail: the most elements that the queue has held. */
  volatile int largestLength;

  /** At the head: how many elements the last read of the tail's count revealed. */
  int lastBatch;

  /**
   * At the head: when a consumer last caught up with a stream. Unguarded; it only times a pause.
   */
  long caughtUpNanos;

  /**
   * The holder, while it runs the application's code and so may come back for the lock. Read
   * without the lock only to compare with the current thread, which sees its own writes.
   */
  @Nullable Thread reentrantHolder;

  /** Whether a thread has waited long enough to sleep. A hint, set and cleared by any waiter. */
  private volatile boolean starving;

  private End(Chunk<E> chunk) {
    this.chunk = chunk;
  }

  static <E> End<E> at(Chunk<E> chunk) {
    return new Padded<>(chunk);
  }

  long publishedCount() {
    return state >>> 1;
  }

  /** Returns the lock bit to leave behind on unlocking (one on re-entry), or {@link #BUSY}. */
  long tryLock() {
    long seen = state;
    if ((seen & LOCKED) == 0) {
      return STATE.compareAndSet(this, seen, seen | LOCKED) ? 0 : BUSY;
    }
    return reentrantHolder == Thread.currentThread() ? LOCKED : BUSY;
  }

  /** Returns the lock bit to leave behind on unlocking (one on re-entry). */
  long lock() {
    long outerHold = tryLock();
    return outerHold == BUSY ? lockContended() : outerHold;
  }

  private long lockContended() {
    for (int attempt = 0; ; attempt++) {
      backOff(attempt);
      if (tryLock() != BUSY) {
        // Not stopWaiting(): a call could overflow the stack before the caller's try.
        starving = false;
        return 0;
      }
    }
  }

  /** Waits a little after a failed {@link #tryLock}. */
  void backOff(int attempt) {
    if (Pause.sleepsAt(attempt)) {
      starving = true;
    }
    Pause.backOff(attempt);
  }

  /** Follows the last {@link #backOff}, so that nobody gives way to a thread that has moved on. */
  void stopWaiting() {
    if (starving) {
      starving = false;
    }
  }

  /** Lets sleeping waiters go first, whom a loop of long holds would otherwise shut out. */
  long lockForLong() {
    if (starving && reentrantHolder != Thread.currentThread()) {
      long seen = publishedCount();
      for (int attempt = 0;
          starving && seen == publishedCount() && attempt < Pause.ATTEMPTS_TO_OUTWAIT_A_SLEEP;
          attempt++) {
        Pause.backOff(attempt);
      }
      starving = false;
    }
    return lock();
  }

  @SuppressWarnings("unused")
  private static final class Padded<E> extends End<E> {
    private long after1, after2, after3, after4, after5, after6, after7;

    Padded(Chunk<E> chunk) {
      super(chunk);
    }
  }
}
