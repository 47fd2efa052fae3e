package dev.pooltune.core.registry;

import org.jspecify.annotations.Nullable;

/** Shows pools to the outside. It is called with no lock of ours held. */
public interface Publisher {
  /**
   * Shows a pool under its entry's name. If this throws, it is called again at the next tick.
   *
   * @return null if something else already has that name
   */
  @Nullable PoolListener publish(PoolEntry entry);
}
