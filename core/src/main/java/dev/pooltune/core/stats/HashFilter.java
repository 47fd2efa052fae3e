package dev.pooltune.core.stats;

/**
 * Rules out, in a few steps, over 99% of the tasks that have none of a given set of probes: a Bloom
 * filter of identity hashes, with both of a hash's bits in one word. It leaves out ambiguous
 * probes, which every copy would hit. Immutable, and 1 KB.
 */
final class HashFilter {
  private static final int WORDS = 256;

  private final int[] words = new int[WORDS];

  HashFilter(Probe[] probes) {
    for (Probe probe : probes) {
      if (!probe.isAmbiguous()) {
        words[wordOf(probe.hash)] |= bitsOf(probe.hash);
      }
    }
  }

  boolean mayInclude(Runnable task) {
    int hash = System.identityHashCode(task);
    return (~words[wordOf(hash)] & bitsOf(hash)) == 0;
  }

  private static int wordOf(int hash) {
    return (hash >>> 10) & (WORDS - 1);
  }

  /** A shift goes by the lowest five bits of its distance. */
  private static int bitsOf(int hash) {
    return (1 << hash) | (1 << (hash >>> 5));
  }
}
