package dev.pooltune.core.sizing;

import dev.pooltune.core.history.Interval;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.settings.SizeRange;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds the size at which a pool with a backlog gets most done. Every step is a trial, which a
 * {@link Resize} judges. The profile only says which trial is worth making.
 *
 * <p>It grows in long strides for as long as throughput follows. Once it has met a limit, it tries
 * a short step down and one up by turns, and rests twice as long after each that fails.
 */
final class Search {
  private static final double STRIDE = 2.5;
  private static final double SHORT_STEP = 1.5;

  /** The error of throughput at which a short step can be judged. */
  private static final double SMALL_ERROR = 0.06;

  private static final double FIRST_REST_SECONDS = 0.5;
  private static final double LONGEST_REST_SECONDS = 60;

  /** Shares from fewer samples are too coarse to name a size. */
  private static final int SAMPLES_FOR_SIZE = 24;

  /** A change that lasts for fewer looks may be the trial of a pool that shares the limit. */
  private static final int LASTING_LOOKS = 10;

  /** Below this size, short steps down get there soon enough. */
  private static final int FEW_WORKERS = 12;

  private static final String FELL = "throughput fell";

  private final Looks looks;
  private final Bottleneck bottleneck = new Bottleneck();

  /**
   * When any pool of this JVM that has met a limit last took a step. They may share that limit, and
   * what one gives up would then pass for the success of another's trial.
   */
  private final AtomicLong lastWaryStep;

  private long ownStepNanos;
  private @Nullable Trial trial;

  /** The size beyond which threads bought nothing; 0 if no such limit is known. */
  private int ceiling;

  /** The size below which throughput fell; 0 if there is none. */
  private int floor;

  /** The time for a task at that size. What is known holds only while it stays near this. */
  private double knownRunSeconds;

  private int changedLooks;

  /** Whether a limit has been confirmed since the pool last kept up. Growth then needs proof. */
  private boolean wary;

  /** Whether growth has failed in that time. A second failure confirms the limit. */
  private boolean hasFailed;

  /** Whether the last trial showed that every worker counts, whatever the profile says. */
  private boolean threadsCount;

  /**
   * Whether throughput followed the last trial only in part. A limit between the two sizes does
   * that once. If it happens again, the gain is taken from another user of the same resource, who
   * would answer in kind.
   */
  private boolean followedInPart;

  /** Whether the last step down cost nothing, so that the next may be a stride. */
  private boolean farAbove;

  private boolean downNext;
  private double restSeconds;
  private long restFromNanos;

  /** A step, and what the pool did before it. */
  private static final class Trial {
    final int from;
    final Throughput before;

    /** Whether the step takes back a failed one, and so only checks that verdict. */
    final boolean goesBack;

    Trial(int from, Throughput before, boolean goesBack) {
      this.from = from;
      this.before = before;
      this.goesBack = goesBack;
    }
  }

  Search(Looks looks, AtomicLong lastWaryStep) {
    this.lastWaryStep = lastWaryStep;
    this.looks = looks;
  }

  boolean isTrying() {
    return trial != null;
  }

  void abandonTrial() {
    trial = null;
  }

  /** The pool has long had no backlog, so the next one is a new trouble. */
  void keptUp() {
    wary = false;
    hasFailed = false;
    floor = 0;
    downNext = false;
    threadsCount = false;
  }

  /** The next step for a pool that is pressed or on trial, and whose size is settled. */
  @Nullable SizeStep next(Profile profile, SizeRange range, long nowNanos) {
    SizeStep step = choose(profile, range, nowNanos);
    if (step != null && step.size != looks.size && (wary || hasFailed)) {
      ownStepNanos = nowNanos;
      lastWaryStep.set(nowNanos);
    }
    return step;
  }

  private @Nullable SizeStep choose(Profile profile, SizeRange range, long nowNanos) {
    if (trial == null || trial.goesBack) {
      forgetIfConditionsChanged();
    }
    SizeStep verdict = trial == null ? null : judge(trial, profile, nowNanos);
    if (verdict != null || trial != null || !looks.isPressed()) {
      return verdict;
    }
    int size = looks.size;
    double needed = Math.max(looks.workersNeeded(), size * SHORT_STEP);
    Throughput now = looks.recent(ceiling > 0 ? SMALL_ERROR : 2 * SMALL_ERROR);
    if (size < Math.min(ceiling, range.most)) {
      return grow(Math.min(ceiling, needed), profile, range);
    } else if (nowNanos - restFromNanos < restSeconds * 1e9
        || (ceiling > 0 && !looks.isPrecise(now, SMALL_ERROR))) {
      return null;
    }
    boolean mayShrink =
        size > range.least
            && ((size > floor && !looks.isUncrowded(now)) || restSeconds >= LONGEST_REST_SECONDS);
    Estimate seen =
        threadsCount && !wary ? null : bottleneck.find(profile, size, size, ceiling > 0, false);
    if (seen != null && profile.samples >= SAMPLES_FOR_SIZE) {
      int useful = range.clamp(Math.max(seen.size, size / 3));
      if (useful * 1.25 < size && mayShrink) {
        return begin(now, new SizeStep(useful, waitsIn(profile)));
      } else if (ceiling > 0) {
        return null;
      }
    }
    if (mayShrink && (downNext || size >= range.most) && !threadsCount) {
      return tryFewer(range);
    } else if (looks.workersNeeded() <= size
        || (wary && Math.abs(nowNanos - lastWaryStep.get()) < now.tasks / now.perSecond * 1e9)) {
      return null;
    }
    double farthest = size * (ceiling > 0 ? SHORT_STEP : STRIDE);
    return begin(now, grow(Math.min(farthest, needed), profile, range));
  }

  SizeStep tryFewer(SizeRange range) {
    Throughput now = looks.recent(SMALL_ERROR);
    int fewer =
        (int) (Math.min(looks.size, now.busyWorkers) / (farAbove ? STRIDE : SHORT_STEP) + 0.25);
    return begin(now, new SizeStep(range.clamp(fewer), "trying whether fewer threads do as much"));
  }

  private SizeStep grow(double size, Profile profile, SizeRange range) {
    Interval latest = looks.latest();
    String waits = waitsIn(profile);
    return new SizeStep(
        range.clamp((int) Math.ceil(size)),
        (latest.rejected > 0 ? "tasks are rejected" : "backlog of " + latest.backlog)
            + (waits.isEmpty() ? "" : ", " + waits));
  }

  private SizeStep begin(Throughput now, SizeStep step) {
    trial = now.tasks > 0 && step.size != looks.size ? new Trial(looks.size, now, false) : null;
    return step;
  }

  /** Ends the trial if it can be judged, and returns the step that follows from it, if any. */
  private @Nullable SizeStep judge(Trial tried, Profile profile, long nowNanos) {
    Throughput after = looks.sinceResize();
    Resize resize = new Resize(tried.from, looks.size, tried.before, after);
    boolean grew = looks.size > tried.from;
    // With no limit in sight, to wait for certainty costs more than a stride too many.
    boolean hopeful = (tried.goesBack || (grew && ceiling == 0)) && !wary && !resize.foundLimit;
    boolean keepsUp = !after.atCapacity && !looks.isPressed();
    boolean measured =
        looks.isPrecise(after, Math.max(SMALL_ERROR, tried.before.error / 2))
            || (resize.isClear() && after.error <= 2.5 * SMALL_ERROR)
            || (grew && collapses(tried, after));
    // A pool that the workers wait for gets the time to grow too.
    measured &=
        !grew || after.ticks >= 2 * LASTING_LOOKS || profile.shareOf(Wait.Kind.FUTURE) < 0.5;
    if (!measured && !keepsUp && !(hopeful && grew)) {
      return null;
    }
    trial = null;
    farAbove =
        !grew && !tried.goesBack && resize.comparable && !resize.gained && looks.size > FEW_WORKERS;
    if (keepsUp || !resize.comparable) {
      return grew ? null : settle(looks.size, after.runSeconds(), nowNanos, "");
    }
    if (grew && wary && lastWaryStep.get() != ownStepNanos) {
      downNext = true;
      return settle(
          tried.from, tried.before.runSeconds(), nowNanos, "another pool changed its size too");
    }
    boolean followed = hopeful || resize.hasFollowed();
    if (tried.goesBack && !followed) {
      wary = true;
      return null;
    } else if (followed && (grew || tried.goesBack)) {
      ceiling = wary && !threadsCount ? looks.size : 0;
      floor = 0;
      knownRunSeconds = after.runSeconds();
      threadsCount = true;
      followedInPart = false;
      downNext = false;
      restSeconds = 0;
      return grew ? null : new SizeStep(tried.from, FELL);
    }
    return behindLimit(tried, after, resize, nowNanos);
  }

  /** Whether tasks have slowed by so much more than the pool has grown that it cannot be chance. */
  private boolean collapses(Trial tried, Throughput after) {
    return after.tasks >= looks.size
        && looks.runSeconds / tried.before.runSeconds() > SHORT_STEP * looks.size / tried.from;
  }

  private @Nullable SizeStep behindLimit(
      Trial tried, Throughput after, Resize resize, long nowNanos) {
    boolean grew = looks.size > tried.from;
    boolean inPart = resize.gained && !resize.hasFollowed();
    boolean splits = inPart && (!followedInPart || Math.min(tried.from, looks.size) <= floor);
    // A stride may have jumped over the best size.
    downNext = grew ? (ceiling > 0 || wary) && !splits : !resize.hasFollowed();
    followedInPart = inPart;
    threadsCount = false;
    floor = resize.hasFollowed() ? tried.from : floor;
    if (splits) {
      int size = Math.min(resize.usefulWorkers, Math.max(tried.from, looks.size));
      double runSeconds = size / Math.max(tried.before.perSecond, after.perSecond);
      wary = true;
      return settle(size, runSeconds, nowNanos, grew ? "throughput followed only in part" : FELL);
    } else if (grew || resize.hasFollowed()) {
      // The tasks may have slowed down just then. If so, they stay slow at the old size.
      trial = grew && !wary ? new Trial(looks.size, after, true) : null;
      wary |= grew && hasFailed;
      hasFailed |= grew;
      String reason = grew ? "throughput did not follow" : FELL;
      return settle(tried.from, tried.before.runSeconds(), nowNanos, reason);
    }
    wary = true;
    restSeconds = 0;
    return settle(looks.size, after.runSeconds(), nowNanos, "");
  }

  private @Nullable SizeStep settle(int size, double runSeconds, long nowNanos, String reason) {
    ceiling = size;
    knownRunSeconds = runSeconds;
    restSeconds = Math.min(LONGEST_REST_SECONDS, Math.max(FIRST_REST_SECONDS, 2 * restSeconds));
    restFromNanos = nowNanos;
    return size == looks.size ? null : new SizeStep(size, reason);
  }

  private void forgetIfConditionsChanged() {
    Throughput now = looks.recent(2 * SMALL_ERROR);
    double ratio = now.runSeconds() / knownRunSeconds;
    boolean changed = Math.max(ratio, 1 / ratio) > Experiments.OTHER_CONDITIONS * (1 + now.error);
    changedLooks = changed && knownRunSeconds > 0 && now.tasks > 0 ? changedLooks + 1 : 0;
    if (changedLooks >= (wary ? LASTING_LOOKS : 1)) {
      trial = null;
      ceiling = 0;
      floor = 0;
      knownRunSeconds = 0;
      threadsCount = false;
      downNext &= wary;
      restSeconds = 0;
    }
  }

  private static String waitsIn(Profile profile) {
    Wait wait = profile.isTelling() ? profile.largest(any -> true) : null;
    if (wait == null) {
      return "";
    } else if (wait.kind == Wait.Kind.CPU || wait.kind == Wait.Kind.SLEEP) {
      return wait.kind == Wait.Kind.CPU ? "workers use the CPU" : "workers sleep";
    }
    return "workers wait for " + (wait.kind == Wait.Kind.LOCK ? "a lock" : wait.resource);
  }
}
