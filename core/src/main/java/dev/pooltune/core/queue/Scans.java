package dev.pooltune.core.queue;

import java.util.Collection;
import java.util.Objects;

/**
 * Operations that walk the queue in one hold of the head's lock, while producers carry on. Each
 * sees the elements that had arrived when it began. The application's code that they call may
 * throw, block, or use the queue again.
 */
final class Scans {
  private Scans() {}

  /** Looks for the first element that {@code wanted} equals, and removes it if asked to. */
  static <E> boolean find(Fifo<E> fifo, Object wanted, boolean remove) {
    End<E> head = fifo.head;
    long outerHold = head.lockForLong();
    Thread outerHolder = head.reentrantHolder;
    try {
      head.reentrantHolder = Thread.currentThread();
      long arrivals = fifo.tail.publishedCount();
      Cursor<E> cursor = new Cursor<>(fifo);
      for (E each = cursor.advance(arrivals); each != null; each = cursor.advance(arrivals)) {
        if (wanted.equals(each) && (!remove || cursor.remove())) {
          return true;
        }
      }
      return false;
    } finally {
      head.reentrantHolder = outerHolder;
      head.state = head.count << 1 | outerHold;
    }
  }

  /** An element leaves only once {@code target} has taken it without throwing. */
  static <E> int drain(Fifo<E> fifo, Collection<? super E> target, int most) {
    End<E> head = fifo.head;
    long outerHold = head.lockForLong();
    Thread outerHolder = head.reentrantHolder;
    try {
      head.reentrantHolder = Thread.currentThread();
      long arrivals = fifo.tail.publishedCount();
      Cursor<E> cursor = new Cursor<>(fifo);
      int drained = 0;
      for (; drained < most; drained++) {
        E element = cursor.advance(arrivals);
        if (element == null) {
          break;
        }
        target.add(element);
        cursor.remove();
      }
      return drained;
    } finally {
      head.reentrantHolder = outerHolder;
      head.state = head.count << 1 | outerHold;
    }
  }

  static <E> Object[] snapshot(Fifo<E> fifo) {
    End<E> head = fifo.head;
    long outerHold = head.lockForLong();
    try {
      long arrivals = fifo.tail.publishedCount();
      Object[] elements = new Object[(int) (arrivals - head.count)];
      Cursor<E> cursor = new Cursor<>(fifo);
      for (int index = 0; index < elements.length; index++) {
        elements[index] = Objects.requireNonNull(cursor.advance(arrivals));
      }
      return elements;
    } finally {
      head.state = head.count << 1 | outerHold;
    }
  }
}
