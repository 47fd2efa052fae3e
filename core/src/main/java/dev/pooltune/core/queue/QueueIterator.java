package dev.pooltune.core.queue;

import dev.pooltune.core.queue.Traversal.Entry;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stays one element ahead, so that what {@link #hasNext} promised is there even if it has left. */
final class QueueIterator<E> implements Iterator<E> {
  private final Traversal<E> traversal;
  private @Nullable Entry<E> upcoming;
  private @Nullable Cursor<E> lastReturned;

  QueueIterator(Traversal<E> traversal) {
    this.traversal = traversal;
    this.upcoming = traversal.next();
  }

  @Override
  public boolean hasNext() {
    return upcoming != null;
  }

  @Override
  public E next() {
    Entry<E> entry = upcoming;
    if (entry == null) {
      throw new NoSuchElementException();
    }
    traversal.resume();
    upcoming = traversal.next();
    lastReturned = entry.place;
    return entry.element;
  }

  @Override
  public void forEachRemaining(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    Entry<E> entry = upcoming;
    if (entry != null) {
      upcoming = null;
      lastReturned = entry.place;
      traversal.resume();
      lastReturned = traversal.forEachRemaining(entry, action);
    }
  }

  @Override
  public void remove() {
    Cursor<E> place = lastReturned;
    if (place == null) {
      throw new IllegalStateException();
    }
    lastReturned = null;
    traversal.remove(place);
  }
}
