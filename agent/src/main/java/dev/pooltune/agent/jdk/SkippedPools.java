package dev.pooltune.agent.jdk;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The pools that we leave alone although their workers keep reporting them. Holds them weakly. */
public final class SkippedPools {
  private final List<WeakReference<Object>> pools = new CopyOnWriteArrayList<>();

  /** By identity, since a pool's {@code equals} is the host's code. Takes no lock. */
  public boolean contains(Object pool) {
    for (WeakReference<Object> reference : pools) {
      if (reference.get() == pool) {
        return true;
      }
    }
    return false;
  }

  public void add(Object pool) {
    pools.removeIf(reference -> reference.get() == null);
    pools.add(new WeakReference<>(pool));
  }
}
