package dev.pooltune.core.diagnosis;

import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.pool.Controls;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.sizing.Estimate;
import dev.pooltune.core.sizing.Estimator;

/** Turns an estimate into advice that this pool can take. */
final class Adviser {
  private final Controls controls;

  private final boolean singleThreaded;

  volatile SizeRange autoRange = SizeRange.OFF;

  Adviser(Controls controls, boolean singleThreaded) {
    this.controls = controls;
    this.singleThreaded = singleThreaded;
  }

  /** Whether the pool promises one task at a time, and so must not grow. */
  boolean isSingleThreaded() {
    return singleThreaded || controls.provedSingleThreaded();
  }

  /** For a pool that has more work than it can do. */
  Advice onLoad(Situation now) {
    Advice advice = forEstimate(now);
    boolean lowers = advice.size > 0 && advice.size < now.reading.settings.maximumPoolSize();
    return lowers && now.reading.threadPerTask
        ? advice.and(Phrase.LIMIT_MAY_DEADLOCK.of())
        : advice;
  }

  private Advice forEstimate(Situation now) {
    Estimate estimate = now.estimate();
    Reading reading = now.reading;
    boolean hung = estimate.limit == Estimate.Limit.NOTHING_FINISHES && reading.completed >= 0;
    if (autoRange.isOn() && !hung) {
      return estimate.limit.isBeyondThreads()
          ? new Advice(
              estimate.size,
              Phrase.AT_UPPER_BOUND.when(
                  isAtUpperBound(reading), autoRange.most, Phrase.NOTHING.of()),
              Phrase.THREADS_CANNOT_HELP.of(cureFor(estimate.limit, now)))
          : whileAutomatic(reading, estimate.size);
    }
    switch (estimate.limit) {
      case THREADS:
        return grow(
            reading, estimate.size, Phrase.RAISE, Phrase.TO_GO_BACK.when(estimate.goesBack));
      case PERHAPS_THREADS:
        return grow(reading, estimate.size, Phrase.TRY_RAISING, Phrase.ONLY_TRYING_TELLS.of());
      case ENOUGH_THREADS:
        return new Advice(
            estimate.size,
            now.backlog.kind() == Backlog.Kind.NONE
                ? Phrase.COVERS_AVERAGE.of(sizeOf(reading))
                : Phrase.ENOUGH_WORKERS.of());
      case MEASURING:
        return new Advice(estimate.size, Phrase.MEASURING.of());
      case NOTHING_FINISHES:
        return reading.completed == Gauges.UNKNOWN
            ? unlessFixed(reading, Advice.of(Phrase.RAISE_UNSEEN.of(sizeOf(reading))))
            : Advice.of(Phrase.NOTHING_FINISHES.of());
      case UNKNOWN:
        Statement blind =
            reading.workers == null
                ? Phrase.RAISE_UNSEEN.of(sizeOf(reading))
                : Phrase.NOT_SAMPLED_YET.of();
        return unlessFixed(reading, Advice.of(blind));
      default:
        return new Advice(
            estimate.size,
            Phrase.THREADS_CANNOT_HELP.of(cureFor(estimate.limit, now)),
            Phrase.GO_BACK.when(estimate.goesBack, estimate.size));
    }
  }

  private static Statement cureFor(Estimate.Limit limit, Situation now) {
    Neighbour awaited = now.awaitedPool();
    if (limit == Estimate.Limit.CPU) {
      return Phrase.CURE_CPU.of(Estimator.cpus());
    } else if (limit == Estimate.Limit.OTHER_POOL && awaited != null) {
      return Phrase.CURE_OTHER_POOL.of(awaited.name());
    }
    return (limit == Estimate.Limit.RESOURCE ? cureForLine(now.profile) : Phrase.CURE_UNSEEN).of();
  }

  static Phrase cureForLine(Profile profile) {
    Wait wait = profile.largest(candidate -> candidate.kind.isLimited());
    if (wait == null) {
      return Phrase.CURE_UNSEEN;
    } else if (wait.kind == Wait.Kind.LOCK) {
      return Phrase.CURE_LOCK;
    }
    return wait.kind == Wait.Kind.CONNECTION ? Phrase.CURE_CONNECTION : Phrase.CURE_SEMAPHORE;
  }

  Advice grow(Reading reading, int size) {
    return autoRange.isOn()
        ? whileAutomatic(reading, size)
        : grow(reading, size, Phrase.RAISE, Phrase.NOTHING.of());
  }

  /** To set a size would pause automatic sizing, so only its bound is advised on. */
  private Advice whileAutomatic(Reading reading, int size) {
    SizeRange range = autoRange;
    Statement wider = Phrase.TRY_WIDER_RANGE.when(size > range.most, range.least + ".." + size);
    return new Advice(
        size,
        isAtUpperBound(reading)
            ? Phrase.AT_UPPER_BOUND.of(range.most, wider)
            : Phrase.SIZED_AUTOMATICALLY.of(range));
  }

  private boolean isAtUpperBound(Reading reading) {
    return Estimate.sizeOf(reading) >= autoRange.most;
  }

  private Advice grow(Reading reading, int size, Phrase verb, Statement remark) {
    Phrase phrase = Estimate.workersOf(reading) == 1 ? Phrase.RAISE_IF_UNORDERED : verb;
    return unlessFixed(reading, new Advice(size, phrase.of(sizeOf(reading), size, remark)));
  }

  private Advice unlessFixed(Reading reading, Advice toGrow) {
    if (isSingleThreaded()) {
      return new Advice(1, Phrase.CANNOT_GROW.of(Phrase.ONE_AT_A_TIME.of()));
    }
    String whyFixed = controls.whyFixed(reading.queueKind.limitingSize());
    return whyFixed == null ? toGrow : new Advice(toGrow.size, Phrase.CANNOT_GROW.of(whyFixed));
  }

  private static String sizeOf(Reading reading) {
    return reading.queueKind.limitingSize().attribute();
  }
}
