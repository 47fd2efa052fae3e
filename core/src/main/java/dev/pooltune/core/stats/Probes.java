package dev.pooltune.core.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The probes that are out, oldest first: at most 320, 22 KB. Reading them takes no lock. */
final class Probes {
  private static final Probe[] NONE = {};
  static final int MOST = 320;

  /** Replaced under this object's monitor, and never changed in place. */
  private volatile Probe[] probes = NONE;

  Probe[] current() {
    return probes;
  }

  boolean isEmpty() {
    return probes.length == 0;
  }

  synchronized void append(Probe probe) {
    Probe[] kept = probes.length < MOST ? probes : thinned();
    Probe[] longer = Arrays.copyOf(kept, kept.length + 1);
    longer[kept.length] = probe;
    probes = longer;
  }

  /** Merges pairs in the older half, where a growing backlog has its probes closest together. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Weights change only under the monitor.
  private Probe[] thinned() {
    List<Probe> kept = new ArrayList<>();
    for (int index = 0; index < MOST; index++) {
      if (index < MOST / 2 && index % 2 == 1) {
        probes[index - 1].weight += probes[index].weight;
      } else {
        kept.add(probes[index]);
      }
    }
    return kept.toArray(NONE);
  }

  /** True for the one caller that removes it. */
  synchronized boolean remove(Probe probe) {
    Probe[] current = probes;
    int index = Arrays.asList(current).indexOf(probe);
    if (index < 0) {
      return false;
    }
    Probe[] shorter = current.length == 1 ? NONE : Arrays.copyOf(current, current.length - 1);
    System.arraycopy(current, index + 1, shorter, index, shorter.length - index);
    probes = shorter;
    return true;
  }
}
