package dev.pooltune.core.queue;

import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out blocking queue whose capacity can be changed while it is in use.
 *
 * <p>It behaves as {@link java.util.concurrent.LinkedBlockingQueue} does, except that of several
 * waiting consumers the newest is served first. Memory follows the length, at about four bytes an
 * element, and an element that has left is not retained. The size and the counters take no lock.
 *
 * @param <E> the type of the elements
 */
public final class TaskQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
  /*
   * Fifo holds the elements, in Chunks between two Ends. Scans and Traversal reach into the middle
   * through a Cursor. The two WaitingRooms hold blocked threads; this class's job is to tell them,
   * after each change and outside its lock, that the queue may be ready.
   */

  static {
    // Otherwise its initializer would run at the first wait, and one stack overflow there would
    // break every queue for good.
    Pause.spin(0);
  }

  private final Fifo<E> fifo;
  private final WaitingConsumers<E> consumers;
  private final WaitingProducers<E> producers;

  /**
   * Makes an empty queue; {@link Integer#MAX_VALUE} stands for no bound.
   *
   * @throws IllegalArgumentException if the capacity is below one
   */
  public TaskQueue(int capacity) {
    fifo = new Fifo<>(checkCapacity(capacity));
    consumers = new WaitingConsumers<>(fifo);
    producers = new WaitingProducers<>(fifo);
  }

  private static int checkCapacity(int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException("capacity must be at least 1, but is " + capacity);
    }
    return capacity;
  }

  /** Returns the length at which the queue refuses further elements. */
  public int capacity() {
    return fifo.capacity();
  }

  /**
   * Changes the capacity. Raising it lets blocked producers in. Lowering it below the length drops
   * nothing: elements are refused until the queue has drained below the new capacity.
   *
   * @throws IllegalArgumentException if the capacity is below one
   */
  public void setCapacity(int capacity) {
    fifo.setCapacity(checkCapacity(capacity));
    producers.wakeIfReady();
  }

  /** Returns how many elements were ever added. */
  public long arrivals() {
    return fifo.tail.publishedCount();
  }

  /** Returns how many elements have ever left, by any route. */
  public long departures() {
    return fifo.head.publishedCount();
  }

  /** Returns the most elements that the queue has held at once. */
  public int largestLength() {
    return fifo.tail.largestLength;
  }

  @Override
  public int size() {
    return fifo.size();
  }

  @Override
  public boolean isEmpty() {
    return fifo.isEmpty();
  }

  @Override
  public int remainingCapacity() {
    while (true) {
      int capacity = fifo.capacity();
      int size = fifo.size();
      if (capacity == fifo.capacity()) {
        return Math.max(0, capacity - size);
      }
    }
  }

  @Override
  public boolean offer(E element) {
    if (!fifo.offer(Objects.requireNonNull(element))) {
      return false;
    }
    consumers.wakeIfReady();
    return true;
  }

  @Override
  public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
    Objects.requireNonNull(element);
    long nanos = unit.toNanos(timeout);
    WaitingRoom.checkInterrupt();
    if (!fifo.offer(element) && !producers.awaitRoom(element, nanos)) {
      return false;
    }
    consumers.wakeIfReady();
    return true;
  }

  @Override
  public void put(E element) throws InterruptedException {
    offer(element, WaitingRoom.FOREVER, TimeUnit.NANOSECONDS);
  }

  @Override
  public @Nullable E poll() {
    return departed(fifo.poll(/* patient= */ true));
  }

  /**
   * A faster {@link #poll()} for a worker between two tasks. It may pause for two microseconds, and
   * may return null although the queue is not empty, so the caller must follow null with {@link
   * #take} or a timed poll.
   */
  public @Nullable E pollEagerly() {
    consumers.letBatchGather();
    return departed(fifo.poll(/* patient= */ false));
  }

  @Override
  public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
    long nanos = unit.toNanos(timeout);
    WaitingRoom.checkInterrupt();
    E element = fifo.poll(/* patient= */ nanos <= 0);
    return departed(element != null || nanos <= 0 ? element : consumers.awaitElement(nanos));
  }

  @Override
  public E take() throws InterruptedException {
    return Objects.requireNonNull(poll(WaitingRoom.FOREVER, TimeUnit.NANOSECONDS));
  }

  private @Nullable E departed(@Nullable E element) {
    if (element != null) {
      producers.wakeIfReady();
    }
    return element;
  }

  @Override
  public @Nullable E peek() {
    return fifo.peek();
  }

  @Override
  public boolean contains(@Nullable Object wanted) {
    return wanted != null && Scans.find(fifo, wanted, /* remove= */ false);
  }

  @Override
  public boolean remove(@Nullable Object wanted) {
    boolean removed = wanted != null && Scans.find(fifo, wanted, /* remove= */ true);
    producers.wakeIfReady();
    return removed;
  }

  @Override
  public void clear() {
    fifo.clear();
    producers.wakeIfReady();
  }

  @Override
  public int drainTo(Collection<? super E> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Only the queue itself is refused.
  public int drainTo(Collection<? super E> target, int most) {
    if (Objects.requireNonNull(target) == this) {
      throw new IllegalArgumentException();
    }
    try {
      return most <= 0 ? 0 : Scans.drain(fifo, target, most);
    } finally {
      producers.wakeIfReady();
    }
  }

  @Override
  public Object[] toArray() {
    return Scans.snapshot(fifo);
  }

  /** The parameter's name and the single stores make exceptions' messages equal to the JDK's. */
  @Override
  @SuppressWarnings("unchecked") // The array checks each store.
  public <T> T[] toArray(T[] a) {
    Object[] elements = toArray();
    @Nullable Object[] result = a.length < elements.length ? Arrays.copyOf(a, elements.length) : a;
    int index = 0;
    for (Object element : elements) {
      result[index++] = element;
    }
    if (index < result.length) {
      result[index] = null;
    }
    return (T[]) result;
  }

  @Override
  public String toString() {
    Object[] elements = toArray();
    for (int index = 0; index < elements.length; index++) {
      if (elements[index] == this) {
        elements[index] = "(this Collection)";
      }
    }
    return Arrays.toString(elements);
  }

  @Override
  public Iterator<E> iterator() {
    return new QueueIterator<>(traversal());
  }

  @Override
  public Spliterator<E> spliterator() {
    return new QueueSpliterator<>(traversal(), size());
  }

  @Override
  public void forEach(Consumer<? super E> action) {
    traversal().forEachRemaining(null, Objects.requireNonNull(action));
  }

  @Override
  public boolean removeIf(Predicate<? super E> filter) {
    return traversal().removeIf(Objects.requireNonNull(filter));
  }

  @Override
  public boolean removeAll(Collection<?> unwanted) {
    return removeIf(unwanted::contains);
  }

  @Override
  public boolean retainAll(Collection<?> wanted) {
    Objects.requireNonNull(wanted);
    return removeIf(element -> !wanted.contains(element));
  }

  private Traversal<E> traversal() {
    return new Traversal<>(fifo, producers);
  }
}
