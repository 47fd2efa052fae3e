package dev.pooltune.core.profile;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Adds up samples of one pool's workers. Thread-safe. */
final class Tally {
  private static final int MOST_EXAMPLES = 16;

  private final Map<Wait, String> examples = new HashMap<>();
  private final Shares<Wait> waits = new Shares<>();
  private final Shares<String> tasks = new Shares<>();
  private final Shares<String> stacks = new Shares<>();

  /** The latest holder of each class of lock. */
  private final Map<String, Sighting.Holder> holders = new HashMap<>();

  private final boolean keepsStacks;
  private double samples;

  Tally(boolean keepsStacks) {
    this.keepsStacks = keepsStacks;
  }

  synchronized void add(Sighting sighting, Stack stack) {
    samples++;
    waits.add(sighting.wait);
    tasks.add(sighting.task);
    if (examples.size() < MOST_EXAMPLES) {
      examples.computeIfAbsent(sighting.wait, first -> stack.excerpt());
    }
    if (keepsStacks) {
      stacks.add(stack.collapsed());
    }
    if (sighting.holder != null) {
      holders.put(sighting.wait.resource, sighting.holder);
    }
  }

  synchronized void fade(double retained) {
    samples *= retained;
    waits.fade(retained);
    tasks.fade(retained);
    stacks.fade(retained);
    if (examples.size() == MOST_EXAMPLES) {
      // Makes room, so that the waits that matter by now get theirs.
      examples
          .keySet()
          .retainAll(
              waits.of(1).keySet().stream().limit(MOST_EXAMPLES / 2).collect(Collectors.toSet()));
    }
  }

  synchronized double samples() {
    return samples;
  }

  synchronized Profile profile() {
    return new Profile(
        samples,
        waits.of(samples),
        tasks.of(samples),
        stacks.of(1),
        new HashMap<>(examples),
        new HashMap<>(holders));
  }
}
