package dev.pooltune.core.queue;

import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Threads that sleep until the queue is ready for them, woken one at a time: nobody is woken while
 * a {@link #chosen} waiter is on its way, and that one wakes the next if the queue is still ready.
 *
 * <p>No wake-up is lost, because in each pair both threads write before they read, and all of these
 * accesses are volatile:
 *
 * <pre>
 * makes the queue ready, reads first    | enters (writes first), asks whether it is ready
 * makes the queue ready, reads chosen   | clears chosen, asks whether it is ready
 * writes chosen, reads the waiter's gone | sets gone, clears chosen if it is its own
 * </pre>
 *
 * <p>Racing wakers may overwrite or clear each other's choice. That wakes a thread too many, never
 * one too few, as every waiter calls {@link #wakeIfReady} when it leaves.
 */
abstract class WaitingRoom<E> {
  /** A timeout that stands for none. */
  static final long FOREVER = Long.MAX_VALUE;

  private static final long FULL_HEAP_SLEEP_NANOS = 10_000_000;

  /** Resolved now, because a worker's first sleep may come on a full heap. */
  private static final Class<?> FORK_JOIN_WORKER = ForkJoinWorkerThread.class;

  final Fifo<E> fifo;

  /** Whom to wake next. Written under this object's monitor, which is never held for long. */
  private volatile @Nullable Waiter first;

  private @Nullable Waiter last;

  /**
   * The waiter that answers for the others. It gives this up in a finally block, without a call
   * that could overflow the stack.
   */
  volatile @Nullable Waiter chosen;

  WaitingRoom(Fifo<E> fifo) {
    this.fifo = fifo;
  }

  /** Whether the queue has what the waiters want, and no other thread is about to see to it. */
  abstract boolean needsWaiter();

  final boolean hasWaiters() {
    return first != null;
  }

  final void wakeIfReady() {
    if (first != null && chosen == null) {
      wake();
    }
  }

  private void wake() {
    for (Waiter waiter = first; waiter != null && chosen == null && needsWaiter(); waiter = first) {
      waiter.chosenNanos = System.nanoTime();
      waiter.departuresWhenChosen = fifo.head.publishedCount();
      boolean woken = false;
      chosen = waiter;
      try {
        if (!waiter.gone) {
          if (waiter.thread != Thread.currentThread()) {
            LockSupport.unpark(waiter.thread);
          }
          woken = true;
          return;
        }
      } finally {
        if (!woken) {
          chosen = null;
        }
      }
      leave(waiter);
    }
  }

  /**
   * Sleeps until chosen, interrupted or out of time, or for no reason. Returns whether chosen. As
   * in the JDK, being chosen wins over an interrupt, which then stays pending.
   */
  final boolean sleep(Waiter waiter, boolean atFront, long nanos) throws InterruptedException {
    enter(waiter, atFront);
    wakeIfReady();
    if (chosen != waiter) {
      if (nanos != FOREVER) {
        LockSupport.parkNanos(this, nanos);
      } else if (FORK_JOIN_WORKER.isInstance(waiter.thread)) {
        ForkJoinSleep.sleep(this, waiter);
      } else {
        LockSupport.park(this);
      }
    }
    leave(waiter);
    if (chosen == waiter) {
      return true;
    }
    checkInterrupt();
    return false;
  }

  /** On a full heap, sleeps a little and returns null: the caller polls until there is memory. */
  final @Nullable Waiter newWaiter(long nanos) throws InterruptedException {
    try {
      return new Waiter();
    } catch (OutOfMemoryError e) {
      LockSupport.parkNanos(this, Math.min(nanos, FULL_HEAP_SLEEP_NANOS));
      checkInterrupt();
      return null;
    }
  }

  /** What is left of a timeout that began at {@code startNanos}. */
  static long remaining(long nanos, long startNanos) {
    return nanos == FOREVER ? FOREVER : nanos - (System.nanoTime() - startNanos);
  }

  static void checkInterrupt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  private synchronized void enter(Waiter waiter, boolean atFront) {
    Waiter before = atFront ? null : last;
    Waiter after = atFront ? first : null;
    waiter.previous = before;
    waiter.next = after;
    if (after == null) {
      last = waiter;
    } else {
      after.previous = waiter;
    }
    if (before == null) {
      first = waiter;
    } else {
      before.next = waiter;
    }
  }

  private synchronized void leave(Waiter waiter) {
    Waiter before = waiter.previous;
    Waiter after = waiter.next;
    if (before != null) {
      before.next = after;
    } else if (first == waiter) {
      first = after;
    } else {
      return;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
    waiter.previous = null;
    waiter.next = null;
  }
}
