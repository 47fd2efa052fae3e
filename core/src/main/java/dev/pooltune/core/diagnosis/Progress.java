package dev.pooltune.core.diagnosis;

import dev.pooltune.core.profile.Sampler;
import dev.pooltune.core.profile.Sighting;
import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.profile.Wait;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether one long task gets anywhere. It does if its thread computes or wakes up, or, where the
 * JVM cannot tell that, if its stack changes. Only the thread that ticks uses it.
 */
final class Progress {
  /** A stack is read only for a task that has stood still for this long, and so may be hung. */
  private static final double LOOK_AFTER_SECONDS = 20;

  private static final double DEADLOCK_SECONDS = 3;
  static final double ENDLESS_COMPUTING_SECONDS = 300;

  /** How often the stack is read again, where nothing else shows progress. */
  private static final double LOOK_AGAIN_SECONDS = 5;

  private static final int USUAL_WAITS_KEPT = 8;

  /** Where the task has stood still for long before, and then gone on, as a loop does. */
  private final Set<Wait> usualWaits = new HashSet<>();

  private long mark;
  private double stalledSeconds;
  private double computingSeconds;
  private boolean deadlocked;
  private @Nullable Look look;
  private @Nullable Sighting sighting;

  Progress(Thread thread, Threads threads) {
    mark = threads.progress(thread.getId());
  }

  void advance(Thread thread, Threads threads, double seconds) {
    long markNow = threads.progress(thread.getId());
    Sighting latest = look == null ? null : look.sighting;
    boolean moved = markNow == Threads.UNKNOWN ? hasMovedTo(latest) : markNow != mark;
    boolean computes = moved && thread.getState() == Thread.State.RUNNABLE;
    mark = markNow;
    sighting = latest == null ? sighting : latest;
    if (computes ? computingSeconds == 0 : moved || computingSeconds > 0) {
      forgetStack();
    }
    stalledSeconds = moved ? 0 : stalledSeconds + seconds;
    computingSeconds = computes ? computingSeconds + seconds : 0;
    deadlocked = stalledSeconds >= DEADLOCK_SECONDS && threads.isBehindDeadlock(thread.getId());
    if (look != null) {
      look.ageSeconds += seconds;
    }
  }

  private boolean hasMovedTo(@Nullable Sighting latest) {
    return latest != null
        && (latest.wait.kind == Wait.Kind.CPU
            || (sighting != null && !latest.wait.equals(sighting.wait)));
  }

  private void forgetStack() {
    if (sighting != null && usualWaits.size() < USUAL_WAITS_KEPT) {
      usualWaits.add(sighting.wait);
    }
    sighting = null;
    look = null;
  }

  boolean awaitsLook() {
    return look != null && !look.answered;
  }

  boolean needsLook() {
    if (look != null) {
      boolean tellsMore = mark == Threads.UNKNOWN || look.sighting == null;
      return look.answered && tellsMore && look.ageSeconds >= LOOK_AGAIN_SECONDS;
    }
    return deadlocked
        || stalledSeconds >= LOOK_AFTER_SECONDS
        || computingSeconds >= ENDLESS_COMPUTING_SECONDS;
  }

  void look(Thread thread, Sampler sampler) {
    Look next = new Look();
    look = next;
    sampler.look(
        thread,
        seen -> {
          next.sighting = seen;
          next.answered = true;
        });
  }

  double stalledSeconds() {
    return stalledSeconds;
  }

  /** For how long it has been found running at every tick. */
  double computingSeconds() {
    return computingSeconds;
  }

  boolean isDeadlocked() {
    return deadlocked;
  }

  /** Where it stands, if its stack has been read since it last moved. */
  @Nullable Sighting sighting() {
    return sighting;
  }

  boolean isUsual(Wait wait) {
    return usualWaits.contains(wait);
  }

  /** One request for the stack. An answer that comes after the task has moved on goes nowhere. */
  private static final class Look {
    volatile @Nullable Sighting sighting;
    volatile boolean answered;
    double ageSeconds;
  }
}
