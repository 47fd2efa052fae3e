package dev.pooltune.core.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A weakly consistent walk, which fetches elements under the head's lock and hands them to the
 * application outside it. It ends for good with the fetch that reaches the last element, so an
 * action that adds to a short queue does not chase its own additions.
 */
final class Traversal<E> {
  /** As many as the JDK's queue fetches, which shows when an action throws or adds elements. */
  private static final int BATCH = 64;

  /** An element as it was fetched, and its place. */
  static final class Entry<E> {
    final E element;
    final Cursor<E> place;

    Entry(E element, Cursor<E> place) {
      this.element = element;
      this.place = place;
    }
  }

  private final Fifo<E> fifo;
  private final WaitingProducers<E> producers;
  private @Nullable Cursor<E> cursor;
  private boolean ended;

  Traversal(Fifo<E> fifo, WaitingProducers<E> producers) {
    this.fifo = fifo;
    this.producers = producers;
  }

  /** Lets the walk go on to elements that arrived after it had reached the end. */
  void resume() {
    ended = false;
  }

  @Nullable Entry<E> next() {
    List<Entry<E>> batch = fetch(1);
    return batch.isEmpty() ? null : batch.get(0);
  }

  /** Returns the place of the last element visited, if there was one. */
  @Nullable Cursor<E> forEachRemaining(@Nullable Entry<E> first, Consumer<? super E> action) {
    List<Entry<E>> batch = fetch(first == null ? BATCH : BATCH - 1);
    if (first != null) {
      batch.add(0, first);
    }
    Cursor<E> last = null;
    for (; !batch.isEmpty(); batch = fetch(BATCH)) {
      for (Entry<E> entry : batch) {
        action.accept(entry.element);
        last = entry.place;
      }
    }
    return last;
  }

  boolean removeIf(Predicate<? super E> filter) {
    boolean removed = false;
    while (!ended) {
      List<Cursor<E>> doomed = new ArrayList<>();
      for (Entry<E> entry : fetch(BATCH)) {
        if (filter.test(entry.element)) {
          doomed.add(entry.place);
        }
      }
      for (Cursor<E> place : doomed) {
        removed |= remove(place);
      }
    }
    return removed;
  }

  boolean remove(Cursor<E> place) {
    End<E> head = fifo.head;
    long outerHold = head.lock();
    try {
      return place.remove();
    } finally {
      head.state = head.count << 1 | outerHold;
      producers.wakeIfReady();
    }
  }

  private List<Entry<E>> fetch(int most) {
    List<Entry<E>> batch = new ArrayList<>(1);
    if (ended) {
      return batch;
    }
    End<E> head = fifo.head;
    long outerHold = head.lockForLong();
    try {
      if (cursor == null) {
        cursor = new Cursor<>(fifo);
      }
      long arrivals = fifo.tail.publishedCount();
      while (batch.size() < most) {
        E element = cursor.advance(arrivals);
        if (element == null) {
          break;
        }
        batch.add(new Entry<>(element, cursor.copy()));
      }
      ended = cursor.copy().advance(arrivals) == null;
      return batch;
    } finally {
      head.state = head.count << 1 | outerHold;
    }
  }
}
