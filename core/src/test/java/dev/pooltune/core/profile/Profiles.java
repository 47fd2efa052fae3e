package dev.pooltune.core.profile;

import java.util.HashMap;
import java.util.Map;

/** Makes profiles without any threads. */
public final class Profiles {
  private Profiles() {}

  public static Profile of(Map<Wait.Kind, Double> samples) {
    double total = samples.values().stream().mapToDouble(Double::doubleValue).sum();
    Map<Wait, Double> waits = new HashMap<>();
    samples.forEach((kind, count) -> waits.put(new Wait(kind, "the " + kind, null), count / total));
    return new Profile(total, waits, Map.of(), Map.of(), Map.of(), Map.of());
  }
}
