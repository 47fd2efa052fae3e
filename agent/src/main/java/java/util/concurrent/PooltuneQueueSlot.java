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
  private volatile @Nullable BlockingQueue<Object> adopter;

  /** Written under the monitor. A stale false only sends the reader there. */
  private boolean stock;

  PooltuneQueueSlot() {}

  /** Hands all later operations to another queue, unless this one has ever been used. */
  public synchronized boolean adopt(BlockingQueue<Object> replacement) {
    if (stock || adopter != null) {
      return false;
    }
    adopter = replacement;
    return true;
  }

  /** The queue that has taken this one over. Asking is not a use. */
  public @Nullable BlockingQueue<Object> adopter() {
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

  /** Writes an adopted queue's elements, at the point where the JDK's code writes its own. */
  static void writeElements(@Nullable AtomicInteger count, ObjectOutputStream out)
      throws IOException {
    BlockingQueue<Object> adopted = use(count);
    if (adopted != null) {
      for (Object element : adopted.toArray()) {
        out.writeObject(element);
      }
    }
  }

  /** A serialized queue must not mention our classes. Its copy has no slot, and so is stock. */
  private Object writeReplace() {
    BlockingQueue<Object> adopted = use(this);
    return new AtomicInteger(adopted == null ? get() : adopted.size());
  }
}
