package dev.pooltune.core.executor;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;

/**
 * What the classes of a pool and its queue tell of how the two work together. It runs none of their
 * code, so it can be made in the pool's constructor. It holds the queue weakly.
 *
 * <p>The JDK adds a thread beyond the core size only when the queue refuses a task. So a pool that
 * wants threads first, like Tomcat's, Dubbo's or Elasticsearch's, has a queue whose {@code offer}
 * refuses tasks that it has room for. If no thread can be added after all, the task is rejected,
 * and the handler or an overridden {@code execute} puts it into the queue by another method.
 */
final class QueueTraits extends WeakReference<BlockingQueue<Runnable>> {
  /** Whether the queue's capacity can be read without running the host's code. */
  final boolean plainCapacity;

  /** Whether the host's {@code offer} could go by the number of threads: it has a pool to ask. */
  final boolean offerAsksPool;

  /** Whether it asks the pool, or overrides a working {@code offer}, as a LIFO deque also does. */
  final boolean mayRefuseWithRoom;

  /** Whether, besides, the pool's {@code execute} could catch the rejection. */
  final boolean executeMayCatch;

  QueueTraits(BlockingQueue<Runnable> queue, Class<?> poolClass) {
    super(queue);
    boolean asks = false;
    boolean refuses = false;
    boolean catches = false;
    try {
      Class<?> offering = isHosts(queue.getClass()) ? ownerOfOffer(queue.getClass()) : Object.class;
      if (isHosts(offering)) {
        asks = hasExecutorField(queue.getClass());
        refuses = asks || ownerOfOffer(offering.getSuperclass()) != Object.class;
        catches =
            refuses && isHosts(poolClass.getMethod("execute", Runnable.class).getDeclaringClass());
      }
    } catch (NoSuchMethodException | SecurityException | LinkageError unreadable) {
      refuses = true;
      catches = true;
    }
    plainCapacity = Queues.hasPlainCapacity(queue);
    offerAsksPool = asks;
    mayRefuseWithRoom = refuses;
    executeMayCatch = catches;
  }

  /** The class whose {@code offer} an object of this type runs; {@code Object} if it has none. */
  private static Class<?> ownerOfOffer(Class<?> type) {
    try {
      Method offer = type.getMethod("offer", Object.class);
      return Modifier.isAbstract(offer.getModifiers()) ? Object.class : offer.getDeclaringClass();
    } catch (NoSuchMethodException noQueue) {
      return Object.class;
    }
  }

  private static boolean hasExecutorField(Class<?> queueClass) {
    for (Class<?> type = queueClass; isHosts(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && Executor.class.isAssignableFrom(field.getType())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Goes by a part of the name, since the agent has a relocated copy of the library's classes. */
  private static boolean isHosts(Class<?> type) {
    String name = type.getName();
    return !name.startsWith("java.") && !name.contains(".pooltune.core.");
  }
}
