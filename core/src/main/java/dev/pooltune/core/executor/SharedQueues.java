package dev.pooltune.core.executor;

import dev.pooltune.core.engine.ControlWord;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.queue.TaskQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Several pools can use one of our queues, but it has one capacity. If each could override that,
 * all but one would report an override that is not in force. So the first pool decides it, for as
 * long as that pool runs. Neither pools nor queues are kept alive.
 */
final class SharedQueues {
  private static final Map<TaskQueue<?>, WeakReference<AtomicInteger>> DECIDERS =
      new WeakHashMap<>();

  private SharedQueues() {}

  /** Whether the pool with this control word decides the capacity. It takes a vacant place. */
  @SuppressWarnings("ReferenceEquality")
  static synchronized boolean isDecidedBy(TaskQueue<?> queue, AtomicInteger control) {
    WeakReference<AtomicInteger> known = DECIDERS.get(queue);
    AtomicInteger decider = known == null ? null : known.get();
    if (decider == null || ControlWord.runState(decider.get()) != RunState.RUNNING) {
      DECIDERS.put(queue, new WeakReference<>(control));
      return true;
    }
    return decider == control;
  }
}
