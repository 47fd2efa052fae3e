package dev.pooltune.core.stats;

import java.util.Arrays;

/**
 * The ids of some threads that have lately submitted a task. Each id has one slot, and stays there
 * until another thread's takes it. Nothing is locked: a reader may miss the newest.
 */
public final class Submitters {
  private static final int SLOTS = 16;

  /** No thread's id is 0. */
  private final long[] ids = new long[SLOTS];

  Submitters() {}

  @SuppressWarnings("deprecation") // Its successor is missing before JDK 19.
  public void addCurrentThread() {
    long id = Thread.currentThread().getId();
    ids[(int) id & (SLOTS - 1)] = id;
  }

  public long[] ids() {
    long[] found = new long[SLOTS];
    int count = 0;
    for (long id : ids) {
      if (id != 0) {
        found[count++] = id;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
