package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows {@code WaitsOn} from pool to pool: a pool that waits on another is only its victim. */
public final class Culprits {
  private Culprits() {}

  /**
   * The wanted pools in their order, each once, and each after the pools that it waits on, whether
   * those are wanted or not. Pools that wait on each other in a ring are cut where the ring closes.
   */
  public static List<PoolSnapshot> first(List<PoolSnapshot> wanted, List<PoolSnapshot> all) {
    Map<String, PoolSnapshot> byName = new HashMap<>();
    all.forEach(pool -> byName.put(pool.name(), pool));
    Set<PoolSnapshot> placed = new HashSet<>();
    List<PoolSnapshot> ordered = new ArrayList<>();
    for (PoolSnapshot victim : wanted) {
      int start = ordered.size();
      PoolSnapshot pool = victim;
      while (pool != null && placed.add(pool)) {
        ordered.add(pool);
        pool = pool.waitsOn().isEmpty() ? null : byName.get(pool.waitsOn());
      }
      Collections.reverse(ordered.subList(start, ordered.size()));
    }
    return ordered;
  }
}
