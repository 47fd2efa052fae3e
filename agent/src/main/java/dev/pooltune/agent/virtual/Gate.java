package dev.pooltune.agent.virtual;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;

/**
 * Counts one source's tasks in and out, and has those beyond its limit wait in order. They wait
 * parked and hold no monitor, so they leave their carriers free.
 */
@SuppressWarnings("serial") // Never serialized.
final class Gate extends AbstractQueuedSynchronizer {
  private static final AtomicLongFieldUpdater<Gate> ENTERED =
      AtomicLongFieldUpdater.newUpdater(Gate.class, "entered");
  private static final AtomicLongFieldUpdater<Gate> LEFT =
      AtomicLongFieldUpdater.newUpdater(Gate.class, "left");

  private volatile long entered;
  private volatile long left;
  private volatile int limit = Integer.MAX_VALUE;

  /** Raised before a waiter looks for room, and read after room is made, so one sees the other. */
  private final AtomicInteger waiting = new AtomicInteger();

  /** Lets the current thread in, and returns how many nanoseconds it waited. Never throws. */
  long enter() {
    if (limit == Integer.MAX_VALUE) {
      ENTERED.incrementAndGet(this);
      return 0;
    }
    return tryAcquireShared(1) > 0 ? 0 : awaitTurn();
  }

  private long awaitTurn() {
    long sinceNanos = System.nanoTime();
    waiting.incrementAndGet();
    try {
      acquireSharedInterruptibly(1);
    } catch (InterruptedException | VirtualMachineError cannotWait) {
      // Without us the task would have run and seen the interrupt, and its owner may count on that.
      ENTERED.incrementAndGet(this);
      if (cannotWait instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    }
    waiting.decrementAndGet();
    // The wait may have used up a permit that was meant for the task. A spare one is allowed.
    LockSupport.unpark(Thread.currentThread());
    return System.nanoTime() - sinceNanos;
  }

  void leave() {
    LEFT.incrementAndGet(this);
    if (waiting.get() > 0) {
      releaseShared(1);
    }
  }

  /** Each waiter that gets in wakes the next, so one signal lets in all that there is room for. */
  void setLimit(int newLimit) {
    limit = newLimit;
    releaseShared(1);
  }

  int limit() {
    return limit;
  }

  int waiting() {
    return waiting.get();
  }

  /** Never more than have really run at once, however long the caller pauses between the reads. */
  int running() {
    long enteredBefore = entered;
    return (int) Math.max(0, enteredBefore - left);
  }

  long completed() {
    return left;
  }

  @Override
  protected int tryAcquireShared(int unused) {
    while (!hasQueuedPredecessors()) {
      long before = entered;
      if (before - left >= limit) {
        break;
      } else if (ENTERED.compareAndSet(this, before, before + 1)) {
        return 1;
      }
    }
    return -1;
  }

  @Override
  protected boolean tryReleaseShared(int unused) {
    return true;
  }
}
