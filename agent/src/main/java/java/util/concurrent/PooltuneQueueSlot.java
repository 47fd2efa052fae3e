package java.util.concurrent;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A {@link LinkedBlockingQueue}'s {@code count}, with room for the queue that takes it over.
 *
 * <p>A slot is fresh until either the first operation makes it <i>stock</i> or a pool's constructor
 * <i>adopts</i> it. One of them wins and the slot never changes again, so no operation can race
 * with adoption.
 */
@SuppressWarnings("serial") // Never serialized as itself: see writeReplace.
public final class PooltuneQueueSlot extends AtomicInteger {
  private final Object owner;
  private volatile @Nullable BlockingQueue<Object> adopter;

  /** Written under the monitor. A stale false only sends the reader there. */
  private boolean stock;

  PooltuneQueueSlot(Object owner) {
    this.owner = owner;
  }

  /**
   * Hands all operations to another queue if the slot is fresh. Returns the adopter, if any. A
   * Mockito spy shares its original's slot and must see each call, so it has none.
   */
  @SuppressWarnings("ReferenceEquality")
  public synchronized @Nullable BlockingQueue<Object> adopt(
      Object queue, BlockingQueue<Object> replacement) {
    if (queue != owner) {
      return null;
    }
    if (!stock && adopter == null) {
      adopter = replacement;
    }
    return adopter;
  }

  /** The queue that must serve an operation, or null if the JDK's code must, now and for ever. */
  static @Nullable BlockingQueue<Object> use(@Nullable AtomicInteger count) {
    if (!(count instanceof PooltuneQueueSlot)) {
      return null;
    }
    PooltuneQueueSlot slot = (PooltuneQueueSlot) count;
    if (slot.stock) {
      return null;
    }
    BlockingQueue<Object> adopted = slot.adopter;
    return adopted != null ? adopted : slot.settle();
  }

  private synchronized @Nullable BlockingQueue<Object> settle() {
    stock = adopter == null;
    return adopter;
  }

  /**
   * Writes an adopted queue in the JDK's serial form: its fields, its elements, and a null.
   *
   * @return false if the queue is not adopted, and so must write itself
   */
  static boolean write(
      @Nullable AtomicInteger count,
      ObjectOutputStream out,
      Object takeLock,
      Object notEmpty,
      Object putLock,
      Object notFull,
      int capacity)
      throws IOException {
    BlockingQueue<Object> adopted = use(count);
    if (adopted == null) {
      return false;
    }
    Object[] elements = adopted.toArray();
    ObjectOutputStream.PutField fields = out.putFields();
    // An operator may have let the queue grow past its own bound, and the copy must hold it all.
    fields.put("capacity", Math.max(capacity, elements.length));
    fields.put("count", new AtomicInteger(elements.length));
    fields.put("takeLock", takeLock);
    fields.put("notEmpty", notEmpty);
    fields.put("putLock", putLock);
    fields.put("notFull", notFull);
    out.writeFields();
    for (Object element : elements) {
      out.writeObject(element);
    }
    out.writeObject(null);
    return true;
  }

  /** A serialized queue must not mention our classes. Its copy has no slot, and so is stock. */
  private Object writeReplace() {
    return new AtomicInteger(get());
  }
}
