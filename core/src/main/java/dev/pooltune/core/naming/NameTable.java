package dev.pooltune.core.naming;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out distinct names, up to a limit, of which one family may take a tenth. Thread-safe. */
public final class NameTable {
  private final int limit;
  private final int familyLimit;
  private final Map<String, BitSet> numbersByFamily = new HashMap<>();

  /** Needed besides the numbers, since a family of its own may be called {@code mail-2}. */
  private final Set<String> taken = new HashSet<>();

  public NameTable(int limit) {
    this.limit = limit;
    this.familyLimit = Math.max(1, limit / 10);
  }

  /** Takes the family's lowest free number above {@code after}; null if there is no room. */
  public synchronized @Nullable PoolName claim(String family, int after) {
    BitSet numbers = numbersByFamily.getOrDefault(PoolName.fold(family), new BitSet());
    if (taken.size() >= limit || numbers.cardinality() >= familyLimit) {
      return null;
    }
    numbersByFamily.put(PoolName.fold(family), numbers);
    PoolName name = new PoolName(family, numbers.nextClearBit(after + 1));
    while (!taken.add(PoolName.fold(name.toString()))) {
      name = new PoolName(family, numbers.nextClearBit(name.number() + 1));
    }
    numbers.set(name.number());
    return name;
  }

  /** Gives back a name that {@link #claim} returned. Call it once. */
  public synchronized void release(PoolName name) {
    taken.remove(PoolName.fold(name.toString()));
    BitSet numbers = numbersByFamily.get(PoolName.fold(name.family()));
    if (numbers != null) {
      numbers.clear(name.number());
      if (numbers.isEmpty()) {
        numbersByFamily.remove(PoolName.fold(name.family()));
      }
    }
  }

  public synchronized int size() {
    return taken.size();
  }
}
