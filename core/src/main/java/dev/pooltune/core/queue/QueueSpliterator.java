package dev.pooltune.core.queue;

import dev.pooltune.core.queue.Traversal.Entry;
import java.util.Objects;
import java.util.Spliterators;
import java.util.function.Consumer;

/**
 * Binds to the queue's elements at its first use; its size is an estimate, taken when it is made.
 */
final class QueueSpliterator<E> extends Spliterators.AbstractSpliterator<E> {
  private final Traversal<E> traversal;

  QueueSpliterator(Traversal<E> traversal, int size) {
    super(size, ORDERED | NONNULL | CONCURRENT);
    this.traversal = traversal;
  }

  @Override
  public boolean tryAdvance(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    Entry<E> entry = traversal.next();
    if (entry == null) {
      return false;
    }
    action.accept(entry.element);
    return true;
  }

  @Override
  public void forEachRemaining(Consumer<? super E> action) {
    traversal.forEachRemaining(null, Objects.requireNonNull(action));
  }
}
