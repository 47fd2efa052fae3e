package dev.pooltune.core.queue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The elements, their bound and their counts; nothing here waits for an element or for room.
 *
 * <p>Producers hold the tail's lock. Whatever reads or removes elements holds the head's, and looks
 * only at tickets below a count that the tail has published: the plain write of a slot pairs with
 * its plain read through the write and read of the tail's {@link End#state}. Who needs both locks
 * takes the head's first.
 *
 * <p>Any call may overflow the stack and any allocation may fail, so each change makes its calls
 * first and its writes last.
 */
final class Fifo<E> {
  final End<E> head;
  final End<E> tail;

  /** Written under the tail's lock. */
  private volatile int capacity;

  Fifo(int capacity) {
    Chunk<E> empty = new Chunk<>(0, 0);
    this.head = End.at(empty);
    this.tail = End.at(empty);
    this.capacity = capacity;
  }

  int capacity() {
    return capacity;
  }

  void setCapacity(int capacity) {
    long outerHold = tail.lock();
    try {
      this.capacity = capacity;
    } finally {
      tail.state = tail.count << 1 | outerHold;
    }
  }

  /** The length at one instant: when arrivals were read, with departures the same on both sides. */
  int size() {
    long departures = head.publishedCount();
    while (true) {
      long arrivals = tail.publishedCount();
      long departuresAfter = head.publishedCount();
      if (departuresAfter == departures) {
        return (int) (arrivals - departures);
      }
      departures = departuresAfter;
    }
  }

  /** Departures are read first, so a difference means that an element was there meanwhile. */
  boolean isEmpty() {
    return head.publishedCount() == tail.publishedCount();
  }

  /**
   * Lets a full queue refuse without its lock, as the JDK's does. The unlocked reads are only a
   * hint that spares the head's cache line. Arrivals are read before departures, so the length was
   * at least their difference when the departures were read, and the capacity is the same on both
   * sides.
   */
  private boolean isFull() {
    int bound = capacity;
    return tail.count - tail.otherCount >= bound
        && tail.publishedCount() - head.publishedCount() >= bound
        && capacity == bound;
  }

  boolean offer(E element) {
    if (isFull()) {
      return false;
    }
    End<E> tail = this.tail;
    long outerHold = tail.lock();
    try {
      // The length is at most this, so below both marks the head need not be consulted.
      long length = tail.count - tail.otherCount;
      if (length >= capacity || length >= tail.largestLength) {
        tail.otherCount = head.publishedCount();
        length = tail.count - tail.otherCount;
        if (length >= capacity) {
          return false;
        }
      }
      Chunk<E> chunk = tail.chunk;
      if (tail.index == chunk.slots.length) {
        Chunk<E> successor = chunk.newSuccessor();
        chunk.next = successor;
        chunk = successor;
        tail.chunk = successor;
        tail.index = 0;
      }
      chunk.slots[tail.index++] = element;
      tail.count++;
      if (length >= tail.largestLength) {
        tail.largestLength = (int) length + 1;
      }
      return true;
    } finally {
      tail.state = tail.count << 1 | outerHold;
    }
  }

  /** Whether consumers have used up the arrivals that they know of. An unlocked read: a hint. */
  boolean seemsCaughtUp() {
    return head.count >= head.otherCount;
  }

  /** Removes the first element. Unless {@code patient}, returns null if the lock is held. */
  @Nullable E poll(boolean patient) {
    if (seemsCaughtUp() && isEmpty()) {
      return null;
    }
    End<E> head = this.head;
    long outerHold = patient ? head.lock() : head.tryLock();
    if (outerHold == End.BUSY) {
      return null;
    }
    try {
      E element = first();
      if (element != null) {
        head.chunk.slots[head.index++] = null;
        head.count++;
      }
      return element;
    } finally {
      head.state = head.count << 1 | outerHold;
    }
  }

  @Nullable E peek() {
    if (isEmpty()) {
      return null;
    }
    long outerHold = head.lock();
    try {
      return first();
    } finally {
      head.state = head.count << 1 | outerHold;
    }
  }

  /** Moves the head onto the first element and returns it. The caller holds the head's lock. */
  @Nullable E first() {
    End<E> head = this.head;
    if (head.count >= head.otherCount) {
      head.otherCount = tail.publishedCount();
      head.lastBatch = (int) (head.otherCount - head.count);
      if (head.lastBatch == 0) {
        return null;
      }
    }
    // A published element lies ahead, so the walk ends before any slot that is being filled.
    while (true) {
      Chunk<E> chunk = head.chunk;
      if (head.index == chunk.slots.length) {
        Chunk<E> successor = Objects.requireNonNull(chunk.next);
        successor.previous = null;
        // A dead chunk in the old generation must not keep its successors alive.
        chunk.next = null;
        chunk.retired = true;
        head.chunk = successor;
        head.index = 0;
      } else {
        E element = chunk.elementAt(head.index);
        if (element != null) {
          return element;
        }
        head.index++;
      }
    }
  }

  /** Drops every element in one step. */
  void clear() {
    long outerHeadHold = head.lock();
    try {
      long outerTailHold = tail.lock();
      try {
        while (first() != null) {
          head.chunk.slots[head.index++] = null;
          head.count++;
        }
      } finally {
        // Published before producers resume, or they could count the dropped elements.
        head.state = head.count << 1 | 1;
        tail.state = tail.count << 1 | outerTailHold;
      }
    } finally {
      head.state = head.count << 1 | outerHeadHold;
    }
  }
}
