package dev.pooltune.core.stats;

import dev.pooltune.core.support.Headroom;
import java.lang.ref.SoftReference;

/**
 * Stops workers and submitters from measuring while the heap is full. There each allocation that
 * fails costs several full collections, even if the error is caught, so a pool that kept trying
 * would never drain the backlog that filled the heap.
 *
 * <p>The JVM clears every soft reference before it runs out of memory, on whichever thread. So one
 * that is still set is a quick sign that all is well, and {@link Headroom} is asked only otherwise.
 */
public final class Measuring {
  private static volatile SoftReference<Object> allWell = new SoftReference<>(null);

  private Measuring() {}

  /** Ask before anything that may allocate, load a class or link a call. */
  static boolean isPossible() {
    refresh();
    return isKnownToBePossible();
  }

  /** The same for a caller that must neither allocate nor wait for {@link Headroom}'s lock. */
  public static boolean isKnownToBePossible() {
    return allWell.get() != null;
  }

  /** Also called as a pool is made, since no class can be loaded once the heap is full. */
  static void refresh() {
    if (!isKnownToBePossible() && Headroom.exists()) {
      allWell = new SoftReference<>(new Object());
    }
  }
}
