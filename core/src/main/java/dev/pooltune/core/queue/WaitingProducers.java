package dev.pooltune.core.queue;

/** Producers that wait for room, served in the order in which they came. */
final class WaitingProducers<E> extends WaitingRoom<E> {
  private static final long SPIN_NANOS = 2_000;

  WaitingProducers(Fifo<E> fifo) {
    super(fifo);
  }

  @Override
  boolean needsWaiter() {
    return fifo.size() < fifo.capacity();
  }

  /**
   * While consumers are taking an element every few hundred nanoseconds, room comes sooner than a
   * sleep could end. Waiting for several places keeps the two sides off each other's cache lines.
   */
  private boolean offerWhileDraining(E element, long nanos) {
    if (!Pause.SPINNING_HELPS || nanos < SPIN_NANOS || hasWaiters()) {
      return false;
    }
    Pause.spin(SPIN_NANOS);
    return fifo.offer(element);
  }

  /** Adds the element once there is room, or returns false after {@code nanos}. */
  boolean awaitRoom(E element, long nanos) throws InterruptedException {
    long start = System.nanoTime();
    if (offerWhileDraining(element, nanos)) {
      return true;
    }
    for (long left = nanos; left > 0; left = remaining(nanos, start)) {
      Waiter waiter = newWaiter(left);
      if (waiter == null) {
        if (fifo.offer(element)) {
          return true;
        }
        continue;
      }
      try {
        sleep(waiter, /* atFront= */ false, left);
        if (fifo.offer(element)) {
          return true;
        }
      } finally {
        waiter.gone = true;
        if (chosen == waiter) {
          chosen = null;
        }
        wakeIfReady();
      }
    }
    return false;
  }
}
