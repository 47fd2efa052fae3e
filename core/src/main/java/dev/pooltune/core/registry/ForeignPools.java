package dev.pooltune.core.registry;

import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pool of an executor that cannot hold it itself. It goes by identity, so it never runs
 * the executor's {@code equals} or {@code hashCode}. Finding takes no lock.
 */
final class ForeignPools {
  /** By identity hash code. An array is replaced, never changed. */
  private final ConcurrentHashMap<Integer, PoolEntry[]> buckets = new ConcurrentHashMap<>();

  @SuppressWarnings("ReferenceEquality")
  @Nullable ManagedPool find(Object executor) {
    PoolEntry[] bucket = buckets.get(System.identityHashCode(executor));
    if (bucket != null) {
      for (PoolEntry entry : bucket) {
        if (entry.get() == executor) {
          return entry.pool();
        }
      }
    }
    return null;
  }

  /** Adds the entry, unless the executor already has a pool, which is then returned. */
  synchronized @Nullable ManagedPool addIfAbsent(Object executor, PoolEntry entry) {
    ManagedPool known = find(executor);
    if (known == null) {
      int hash = entry.executorHash();
      PoolEntry[] old = buckets.getOrDefault(hash, new PoolEntry[0]);
      PoolEntry[] bucket = Arrays.copyOf(old, old.length + 1);
      bucket[old.length] = entry;
      buckets.put(hash, bucket);
    }
    return known;
  }

  synchronized void remove(PoolEntry entry) {
    int hash = entry.executorHash();
    PoolEntry[] old = buckets.getOrDefault(hash, new PoolEntry[0]);
    int index = Arrays.asList(old).indexOf(entry);
    if (index >= 0 && old.length == 1) {
      buckets.remove(hash);
    } else if (index >= 0) {
      PoolEntry[] bucket = Arrays.copyOf(old, old.length - 1);
      System.arraycopy(old, index + 1, bucket, index, bucket.length - index);
      buckets.put(hash, bucket);
    }
  }
}
