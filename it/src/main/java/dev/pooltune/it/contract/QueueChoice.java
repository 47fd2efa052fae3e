package dev.pooltune.it.contract;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The kinds of queue that a pool may be given. */
enum QueueChoice {
  LINKED(LinkedBlockingQueue::new),
  LINKED_BOUNDED(() -> new LinkedBlockingQueue<>(3)),
  LINKED_SUBCLASS(() -> new LinkedBlockingQueue<Runnable>(3) {}),
  ARRAY(() -> new ArrayBlockingQueue<>(3)),
  PRIORITY(PriorityBlockingQueue::new),
  DELAY(QueueChoice::delayQueue),
  SYNCHRONOUS(SynchronousQueue::new),
  TRANSFER(LinkedTransferQueue::new),
  DEQUE(() -> new LinkedBlockingDeque<>(3));

  @SuppressWarnings("ImmutableEnumChecker") // The suppliers have no state.
  private final Supplier<BlockingQueue<Runnable>> constructor;

  QueueChoice(Supplier<BlockingQueue<Runnable>> constructor) {
    this.constructor = constructor;
  }

  BlockingQueue<Runnable> create() {
    return constructor.get();
  }

  /** A queue of no JDK class, which tells the listener of each call before it acts on it. */
  @SuppressWarnings("unchecked")
  static BlockingQueue<Runnable> custom(Consumer<String> listener) {
    BlockingQueue<Runnable> store = ARRAY.create();
    return (BlockingQueue<Runnable>)
        Proxy.newProxyInstance(
            QueueChoice.class.getClassLoader(),
            new Class<?>[] {BlockingQueue.class},
            (proxy, method, arguments) -> {
              listener.accept(method.getName());
              try {
                return method.invoke(store, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  @SuppressWarnings("unchecked") // As applications must: DelayQueue's elements are Delayed.
  private static BlockingQueue<Runnable> delayQueue() {
    return (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<Task>();
  }
}
