package dev.pooltune.core.stats;

/**
 * Remembers some sampled tasks by identity hash, to notice an object that is submitted again and
 * again, as a lambda that captures nothing is. It takes no lock: a race only forgets one.
 */
final class RecentTasks {
  private final int[] hashes = new int[64];

  /** Notes a task's hash, and tells whether it was known. */
  boolean repeats(int hash) {
    int slot = Math.floorMod(hash, hashes.length);
    boolean known = hashes[slot] == hash;
    hashes[slot] = hash;
    return known;
  }
}
