package dev.pooltune.core.queue;

import org.jspecify.annotations.Nullable;

/**
 * A place in the queue, kept as a ticket so that it stays valid whatever is added, removed or
 * moved. Callers hold the head's lock during each call, but need not between calls.
 */
final class Cursor<E> {
  private final Fifo<E> fifo;

  /** Where the ticket was found, which saves a walk from the head unless the chunk has retired. */
  private Chunk<E> chunk;

  private long ticket = -1;

  /** Makes a cursor that stands before the first element. */
  Cursor(Fifo<E> fifo) {
    this.fifo = fifo;
    this.chunk = fifo.head.chunk;
  }

  Cursor<E> copy() {
    Cursor<E> copy = new Cursor<>(fifo);
    copy.chunk = chunk;
    copy.ticket = ticket;
    return copy;
  }

  /** Moves to the next element among the first {@code arrivals}; stays put if there is none. */
  @Nullable E advance(long arrivals) {
    End<E> head = fifo.head;
    for (Chunk<E> candidate = chunk.retired ? head.chunk : chunk;
        candidate != null;
        candidate = candidate.next) {
      int start =
          Math.max(candidate.indexFrom(ticket + 1), candidate == head.chunk ? head.index : 0);
      for (int index = start; index < candidate.slots.length; index++) {
        long candidateTicket = candidate.ticketAt(index);
        if (candidateTicket >= arrivals) {
          return null;
        }
        E element = candidate.elementAt(index);
        if (element != null) {
          chunk = candidate;
          ticket = candidateTicket;
          return element;
        }
      }
    }
    return null;
  }

  /** Removes the element that the cursor stands on, unless it has left already. */
  boolean remove() {
    int index = chunk.indexFrom(ticket);
    if (index == chunk.slots.length
        || chunk.ticketAt(index) != ticket
        || chunk.slots[index] == null) {
      return false;
    }
    chunk.slots[index] = null;
    chunk.holes++;
    fifo.head.count++;

    // The chunk before may have got its holes while it was the last, and could not be tidied.
    Chunk<E> before = chunk.previous;
    if (before != null) {
      before.tidy();
    }
    chunk.tidy();
    // Keeps the head past the holes, so that the next search does not start by crossing them.
    fifo.first();
    return true;
  }
}
