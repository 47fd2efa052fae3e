package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The probes that are out, oldest first: at most 320, 23 KB. Reading them takes no lock. */
final class Probes {
  private static final Probe[] NONE = {};
  static final int MOST = 320;

  /** Comparing a task with so many costs less than hashing it. */
  static final int FEW = 8;

  /** How long a worker may take from emptying the queue to looking for its task's probe. */
  private static final long HAND_OVER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final boolean hashed;
  private final ClockAndDice dice;

  /** Replaced under this object's monitor, and never changed in place. NONE lets workers rest. */
  private volatile Probe[] probes = NONE;

  @GuardedBy("this")
  private boolean alwaysCounting;

  /** Null while the probes are few. It covers each from before its task is queued. */
  private volatile @Nullable HashFilter filter;

  /** How many of them only position can match, if the order is unknown. */
  private volatile int ambiguous;

  /** Written after {@link #probes}. It may wrap around. */
  private volatile int appended;

  Probes(QueueOrder order, ClockAndDice dice) {
    this.hashed = order == QueueOrder.UNKNOWN;
    this.dice = dice;
  }

  Probe[] current() {
    return probes;
  }

  int appended() {
    return appended;
  }

  int ambiguous() {
    return ambiguous;
  }

  boolean isEmpty() {
    return probes.length == 0;
  }

  /** Whether workers must report the tasks that they take, as they must while a probe is out. */
  boolean areTakesCounted() {
    return probes != NONE;
  }

  synchronized void countTakesWithoutProbes(boolean always) {
    if (always != alwaysCounting) {
      alwaysCounting = always;
      publish(probes.clone());
    }
  }

  /** False only if the task has no probe, ambiguous ones aside. */
  boolean mayInclude(Runnable task) {
    HashFilter current = filter;
    return current == null ? includes(task) : current.mayInclude(task);
  }

  boolean includes(Runnable task) {
    for (Probe probe : probes) {
      if (probe.isFor(task)) {
        return true;
      }
    }
    return false;
  }

  @GuardedBy("this")
  private void publish(Probe[] next) {
    int count = 0;
    for (int index = 0; hashed && index < next.length; index++) {
      count += next[index].isAmbiguous() ? 1 : 0;
    }
    ambiguous = count;
    filter = hashed && next.length > FEW ? new HashFilter(next) : null;
    probes = next.length == 0 && !alwaysCounting ? NONE : next;
  }

  synchronized void append(Probe probe) {
    Probe[] kept = probes.length < MOST ? probes : thinTo(MOST * 7 / 8);
    Probe[] longer = Arrays.copyOf(kept, kept.length + 1);
    longer[kept.length] = probe;
    publish(longer);
    appended++;
  }

  /**
   * Merges neighbours until at most so many are left, of about equal weight, and returns them. The
   * oldest stays, since it tells the backlog's age.
   */
  synchronized Probe[] thinTo(int most) {
    Probe[] all = probes;
    long total = weightOf(all);
    List<Probe> kept = new ArrayList<>();
    long passed = 0;
    long lastShare = -1;
    for (Probe probe : all) {
      long share = kept.isEmpty() ? -1 : passed * (most - 1) / (total + 1);
      passed += probe.weight;
      if (kept.isEmpty() || share > lastShare) {
        kept.add(probe);
      } else {
        kept.set(kept.size() - 1, merge(kept.get(kept.size() - 1), probe));
      }
      lastShare = share;
    }
    Probe[] thinned = kept.toArray(NONE);
    publish(thinned);
    return thinned;
  }

  /** Each survives with a chance in proportion to its weight, which favours no length of wait. */
  private Probe merge(Probe older, Probe newer) {
    int weight = older.weight + newer.weight;
    Probe survivor = dice.randomFraction() * weight < older.weight ? older : newer;
    survivor.weight = weight;
    return survivor;
  }

  static long weightOf(Probe[] some) {
    long total = 0;
    for (Probe probe : some) {
      total += probe.weight;
    }
    return total;
  }

  /** The queue has been seen empty, so the tasks of old probes left it by some other route. */
  void dropVanished(long now) {
    for (Probe probe : probes) {
      if (now - probe.queuedNanos > HAND_OVER_NANOS
          && probe.hasEntered()
          && !probe.wasTakenEarly()) {
        remove(probe);
      }
    }
  }

  /** True for the one caller that removes it. */
  synchronized boolean remove(Probe probe) {
    Probe[] current = probes;
    int index = Arrays.asList(current).indexOf(probe);
    if (index < 0) {
      return false;
    }
    Probe[] shorter = Arrays.copyOf(current, current.length - 1);
    System.arraycopy(current, index + 1, shorter, index, shorter.length - index);
    publish(shorter);
    return true;
  }
}
