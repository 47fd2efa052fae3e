package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.queue.TaskQueue;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PooltuneQueueSlot;
import org.jspecify.annotations.Nullable;

/** Puts our queue behind an application's untouched {@code LinkedBlockingQueue}. */
final class QueueAdoption {
  private static final String QUEUE = "java.util.concurrent.LinkedBlockingQueue";

  private QueueAdoption() {}

  /** Returns the queue that now serves this one, perhaps already for another pool; or null. */
  @SuppressWarnings("unchecked") // It holds whatever the application's queue is given.
  static @Nullable TaskQueue<Runnable> adopt(BlockingQueue<Runnable> queue) {
    // A subclass may depend on how the JDK's methods call each other.
    if (!queue.getClass().getName().equals(QUEUE) || Fields.COUNT == null) {
      return null;
    }
    Object count = Members.read(Fields.COUNT, queue);
    if (!(count instanceof PooltuneQueueSlot) || Fields.CAPACITY == null) {
      return null;
    }
    BlockingQueue<?> adopter =
        ((PooltuneQueueSlot) count).adopt(queue, new TaskQueue<>(declaredCapacity(queue)));
    return (TaskQueue<Runnable>) adopter;
  }

  /** The JDK's field in an adopted queue, which only the application ever writes. */
  static int declaredCapacity(BlockingQueue<Runnable> queue) {
    return Members.<Integer>read(Objects.requireNonNull(Fields.CAPACITY), queue);
  }

  /**
   * A class of their own, so that the JDK's queue class is not loaded for a host that has no use
   * for it.
   */
  private static final class Fields {
    static final @Nullable Field COUNT = Members.optionalField(Members.type(QUEUE), "count");
    static final @Nullable Field CAPACITY = Members.optionalField(Members.type(QUEUE), "capacity");
  }
}
