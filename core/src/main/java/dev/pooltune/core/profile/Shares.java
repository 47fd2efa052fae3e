package dev.pooltune.core.profile;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Weighs how often each of a bounded number of things was seen. Not thread-safe. */
final class Shares<K> {
  private static final int MOST_KEYS = 256;

  /** A thing whose weight has faded below this makes room for new ones. */
  private static final double FORGOTTEN = 0.05;

  private final Map<K, Double> weights = new HashMap<>();

  void add(K key) {
    if (weights.size() < MOST_KEYS || weights.containsKey(key)) {
      weights.merge(key, 1.0, Double::sum);
    }
  }

  void fade(double retained) {
    weights.replaceAll((key, weight) -> weight * retained);
    weights.values().removeIf(weight -> weight < FORGOTTEN);
  }

  /** Each weight divided by the total, the largest first. */
  Map<K, Double> of(double total) {
    Map<K, Double> shares = new LinkedHashMap<>();
    weights.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(entry -> shares.put(entry.getKey(), entry.getValue() / total));
    return shares;
  }
}
