package dev.pooltune.core.registry;

import org.jspecify.annotations.Nullable;

/** Shows pools to the outside. It is called with no lock of ours held, and never throws. */
public interface Publisher {
  /** Shows a pool under its entry's name. Returns null if something else already has that name. */
  @Nullable Publication publish(PoolEntry entry);
}
