package dev.pooltune.core.profile;

import java.util.Collections;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where the time of a pool's busy workers goes. Immutable. Each map has the largest first. */
public final class Profile {
  public static final Profile NONE = new Tally(false).profile();

  /** Fewer samples could name a cause by chance. Half as many will do if all agree. */
  private static final int FEWEST_TELLING = 8;

  /** How many stacks it rests on. Older ones count as a fraction. */
  public final double samples;

  /** Shares from 0 to 1. */
  public final Map<Wait, Double> waits;

  /** Shares by kind of task. */
  public final Map<String, Double> tasks;

  /** Samples by collapsed stack. Only a profile that was asked for has them. */
  public final Map<String, Double> stacks;

  /** The stack of one worker for each wait, a frame a line. A rare wait may lack one. */
  public final Map<Wait, String> examples;

  private final Map<String, Sighting.Holder> holders;

  Profile(
      double samples,
      Map<Wait, Double> waits,
      Map<String, Double> tasks,
      Map<String, Double> stacks,
      Map<Wait, String> examples,
      Map<String, Sighting.Holder> holders) {
    this.examples = examples;
    this.samples = samples;
    this.waits = Collections.unmodifiableMap(waits);
    this.tasks = Collections.unmodifiableMap(tasks);
    this.stacks = Collections.unmodifiableMap(stacks);
    this.holders = holders;
  }

  public boolean isTelling() {
    return samples >= (waits.size() == 1 ? 0.5 : 1) * FEWEST_TELLING;
  }

  public double shareOf(Predicate<Wait> which) {
    double share = 0;
    for (Map.Entry<Wait, Double> wait : waits.entrySet()) {
      share += which.test(wait.getKey()) ? wait.getValue() : 0;
    }
    return share;
  }

  public double shareOf(Wait.Kind kind) {
    return shareOf(wait -> wait.kind == kind);
  }

  /** Of the resource that costs most time in all, the method that waits most for it. */
  public @Nullable Wait largest(Predicate<Wait> among) {
    Wait largest = null;
    double largestShare = 0;
    for (Wait wait : waits.keySet()) {
      double share = among.test(wait) ? shareOf(wait::isForSameResource) : 0;
      if (share > largestShare) {
        largest = wait;
        largestShare = share;
      }
    }
    return largest;
  }

  public Sighting.@Nullable Holder holderOf(Wait lock) {
    return holders.get(lock.resource);
  }
}
