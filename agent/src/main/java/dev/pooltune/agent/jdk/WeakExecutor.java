package dev.pooltune.agent.jdk;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadPoolExecutor;

/** How a view holds a pool that it must not keep alive. */
final class WeakExecutor extends WeakReference<ThreadPoolExecutor> {
  final String className;

  WeakExecutor(ThreadPoolExecutor pool) {
    super(pool);
    className = pool.getClass().getName();
  }

  ThreadPoolExecutor require() {
    ThreadPoolExecutor pool = get();
    if (pool == null) {
      throw new IllegalStateException("The pool has been garbage collected.");
    }
    return pool;
  }
}
