package dev.pooltune.core.queue;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A run of slots in the queue's linked list.
 *
 * <p>Every element has a <em>ticket</em>, the number of arrivals before it, which identifies it
 * however it is moved. A slot is filled once and vacated once. Producers touch only the last chunk,
 * and only its unused slots and {@link #next}; all else is guarded by the head's lock.
 */
final class Chunk<E> {
  private static final int FEWEST_SLOTS = 8;
  private static final int MOST_SLOTS = 256;

  private final long firstTicket;

  /** Each slot's ticket once the chunk has shrunk. Until then, tickets are consecutive. */
  private long @Nullable [] tickets;

  @Nullable Object[] slots;

  /** Set when this chunk is full; no producer touches it afterwards. */
  volatile @Nullable Chunk<E> next;

  /** Null in the head's chunk. */
  @Nullable Chunk<E> previous;

  /**
   * Slots vacated by removal. Polls are not counted, since they happen only in the head's chunk.
   */
  int holes;

  /** Whether the chunk has left the list, so that its links lead nowhere. */
  boolean retired;

  Chunk(long firstTicket, int length) {
    this.firstTicket = firstTicket;
    this.slots = new Object[length];
  }

  /** Makes the chunk that is to follow this one, without publishing it. */
  Chunk<E> newSuccessor() {
    int length = Math.min(MOST_SLOTS, Math.max(FEWEST_SLOTS, 2 * slots.length));
    Chunk<E> successor = new Chunk<>(firstTicket + slots.length, length);
    successor.previous = this;
    return successor;
  }

  @SuppressWarnings("unchecked") // Only elements are stored.
  @Nullable E elementAt(int index) {
    return (E) slots[index];
  }

  long ticketAt(int index) {
    return tickets == null ? firstTicket + index : tickets[index];
  }

  /** The first slot whose ticket is at least the given one, or the number of slots. */
  int indexFrom(long ticket) {
    if (tickets == null) {
      return (int) Math.max(0, Math.min(slots.length, ticket - firstTicket));
    }
    int found = Arrays.binarySearch(tickets, ticket);
    return found >= 0 ? found : -found - 1;
  }

  /**
   * Gives back the memory of holes: leaves the list when empty, and shrinks when three quarters
   * empty. The first and last chunks stay as they are, because the two ends point into them.
   */
  void tidy() {
    Chunk<E> before = previous;
    Chunk<E> after = next;
    if (before == null || after == null) {
      return;
    }
    int live = slots.length - holes;
    if (live == 0) {
      before.next = after;
      after.previous = before;
      previous = null;
      next = null;
      retired = true;
    } else if (live <= slots.length / 4) {
      shrinkTo(live);
    }
  }

  private void shrinkTo(int live) {
    @Nullable Object[] keptSlots;
    long[] keptTickets;
    try {
      keptSlots = new Object[live];
      keptTickets = new long[live];
    } catch (OutOfMemoryError e) {
      // Removing must work on a full heap. The next removal here tries again.
      return;
    }
    int kept = 0;
    for (int index = 0; index < slots.length; index++) {
      if (slots[index] != null) {
        keptSlots[kept] = slots[index];
        keptTickets[kept++] = ticketAt(index);
      }
    }
    slots = keptSlots;
    tickets = keptTickets;
    holes = 0;
  }
}
