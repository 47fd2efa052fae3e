package dev.pooltune.core.stats;

import dev.pooltune.core.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.SynchronousQueue;

/** What can be assumed of a queue, judged by its class without calling it. */
public enum QueueOrder {
  /** First in, first out, and {@code size()} is cheap and not the host's code. */
  FIFO,
  /** A task leaves when it is due. */
  DELAYED,
  /** Nothing is ever queued. */
  HAND_OFF,
  /** Priorities, a {@code size()} that walks the queue, or the host's own class. */
  UNKNOWN;

  /**
   * Whether the queue is one of the JDK's that only hold tasks, so that an extra poll is unseen.
   * Unlike {@code take}, a delay queue's poll wakes nobody, and need not: whoever was waiting for
   * that head is awake by the time that it was due, and answers for the next.
   */
  public static boolean isPlainStore(BlockingQueue<?> queue) {
    return of(queue) != HAND_OFF && queue.getClass().getName().startsWith("java.");
  }

  /** Whether none of these methods, which take no arguments, is the host's code. */
  public static boolean areJdkMethods(BlockingQueue<?> queue, String... methods) {
    Class<?> type = queue.getClass();
    if (queue instanceof TaskQueue || type.getName().startsWith("java.")) {
      return true;
    }
    try {
      for (String method : methods) {
        if (!type.getMethod(method).getDeclaringClass().getName().startsWith("java.")) {
          return false;
        }
      }
      return true;
    } catch (NoSuchMethodException | LinkageError unresolvable) {
      return false;
    }
  }

  public static QueueOrder of(BlockingQueue<?> queue) {
    if (queue instanceof TaskQueue) {
      return FIFO;
    }
    switch (queue.getClass().getName()) {
      case "java.util.concurrent.ArrayBlockingQueue":
      case "java.util.concurrent.LinkedBlockingQueue":
      case "java.util.concurrent.LinkedBlockingDeque":
        return FIFO;
      case "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue":
        return DELAYED;
      default:
        if (queue instanceof DelayQueue) {
          return DELAYED;
        }
        return queue instanceof SynchronousQueue ? HAND_OFF : UNKNOWN;
    }
  }
}
