package dev.pooltune.core.stats;

import java.lang.ref.SoftReference;

/**
 * Tells whether the heap has room for measuring. On a full heap each allocation that fails costs
 * several full collections, even if the error is caught, so a pool that kept trying would never
 * drain the backlog that filled it.
 *
 * <p>The JVM clears every soft reference before it runs out of memory, on any thread. So one of
 * those gives the warning, and measuring rests until the heap is seen to have room again.
 */
final class Headroom {
  private static final long ENOUGH_BYTES = 4 << 20;
  private static final long REST_NANOS = 1_000_000_000;

  private static volatile SoftReference<Object> warning = new SoftReference<>(null);
  private static volatile long nextLookNanos = System.nanoTime();

  private Headroom() {}

  static boolean exists() {
    return warning.get() != null || hasReturned();
  }

  /** A measurement has failed for want of memory or stack, which the next would not find either. */
  static void ranOut() {
    nextLookNanos = System.nanoTime() + REST_NANOS;
    warning.clear();
  }

  private static boolean hasReturned() {
    if (System.nanoTime() - nextLookNanos < 0) {
      return false;
    }
    Runtime jvm = Runtime.getRuntime();
    long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    // A collector keeps part of the heap for itself, and calls that part free.
    if (free < Math.max(ENOUGH_BYTES, jvm.maxMemory() / 20)) {
      ranOut();
      return false;
    }
    try {
      warning = new SoftReference<>(new Object());
      return true;
    } catch (OutOfMemoryError stillFull) {
      ranOut();
      return false;
    }
  }
}
