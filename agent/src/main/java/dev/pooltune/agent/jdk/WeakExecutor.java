package dev.pooltune.agent.jdk;

import java.lang.ref.WeakReference;

/** How a view holds a pool that it must not keep alive. */
final class WeakExecutor<T> extends WeakReference<T> {
  final String className;

  WeakExecutor(T pool) {
    super(pool);
    className = pool.getClass().getName();
  }

  T require() {
    T pool = get();
    if (pool == null) {
      throw new IllegalStateException("The pool has been garbage collected.");
    }
    return pool;
  }
}
