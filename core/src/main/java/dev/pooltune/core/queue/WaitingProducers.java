package dev.pooltune.core.queue;

/** Producers that wait for room, served in the order in which they came. */
final class WaitingProducers<E> extends WaitingRoom<E> {
  WaitingProducers(Fifo<E> fifo) {
    super(fifo);
  }

  @Override
  boolean needsWaiter() {
    return fifo.size() < fifo.capacity();
  }

  /** Adds the element once there is room, or returns false after {@code nanos}. */
  boolean awaitRoom(E element, long nanos) throws InterruptedException {
    long start = System.nanoTime();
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
