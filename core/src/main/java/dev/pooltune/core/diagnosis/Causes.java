package dev.pooltune.core.diagnosis;

import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Sighting;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.sizing.Resize;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** States what a profile shows. */
final class Causes {
  /** A smaller share is not worth a place in one line. */
  private static final double NOTABLE = 0.2;

  /** With this share of a wait, one method stands for all of it. */
  private static final double NEARLY_ALL = 0.8;

  private final Profile profile;

  /** What a wait for a future is, if it is known whose future. */
  private final @Nullable Statement awaitedPool;

  Causes(Profile profile, @Nullable Statement awaitedPool) {
    this.profile = profile;
    this.awaitedPool = awaitedPool;
  }

  /** The wait that matters most, and the kind of task that takes most time if there are several. */
  List<Statement> summary() {
    // Waiting in line sets the throughput, even where it is not the largest share.
    boolean inLine = profile.shareOf(wait -> wait.kind.isLimited()) >= NOTABLE;
    Wait main = profile.largest(wait -> !inLine || wait.kind.isLimited());
    if (main == null) {
      return Collections.emptyList();
    }
    Map.Entry<String, Double> task = profile.tasks.entrySet().iterator().next();
    boolean namedAlready = task.getKey().equals(main.method) && task.getValue() >= NEARLY_ALL;
    return Arrays.asList(
        Phrase.TIME_GOES_TO.of(shareOf(main), allOf(main), besides(main)),
        Phrase.TASK_SHARE.when(!namedAlready, task.getKey(), task.getValue()));
  }

  /** Who is ahead in the line; or else the wait that comes second. */
  private Statement besides(Wait main) {
    Sighting.Holder holder = main.kind == Wait.Kind.LOCK ? profile.holderOf(main) : null;
    Wait second = profile.largest(wait -> !wait.isForSameResource(main));
    if (holder != null) {
      return heldBy(holder);
    } else if (second == null) {
      return Phrase.NOTHING.of();
    } else if (main.kind.isLimited() && shareOf(second) >= (1 - shareOf(main)) * NEARLY_ALL) {
      return Phrase.THE_OTHERS_ARE.of(allOf(second));
    }
    return Phrase.AND_SHARE.when(shareOf(second) >= NOTABLE, shareOf(second), allOf(second));
  }

  /** Where one worker stands. */
  Statement of(WorkerSnapshot worker, Sighting seen) {
    return of(worker, seen, activity(seen.wait));
  }

  Statement of(WorkerSnapshot worker, Sighting seen, Statement doing) {
    return Phrase.THREAD_IS.of(
        worker.thread().getName(),
        doing,
        Phrase.AT.when(seen.wait.frame != null, String.valueOf(seen.wait.frame)),
        heldBy(seen.holder));
  }

  private Statement heldBy(Sighting.@Nullable Holder holder) {
    return holder == null
        ? Phrase.NOTHING.of()
        : Phrase.HELD_BY.of(holder.thread, activityIn(holder.wait));
  }

  private double shareOf(Wait wait) {
    return profile.shareOf(wait::isForSameResource);
  }

  /** All the waiting for one resource, by the method that does most of it. */
  private Statement allOf(Wait largest) {
    boolean alone = profile.shareOf(largest::equals) >= shareOf(largest) * NEARLY_ALL;
    return alone || largest.method == null
        ? activityIn(largest)
        : Phrase.ACTIVITY_MOSTLY_IN.of(activity(largest), largest.method);
  }

  Statement activityIn(Wait wait) {
    return wait.method == null
        ? activity(wait)
        : Phrase.ACTIVITY_IN.of(activity(wait), wait.method);
  }

  Statement activity(Wait wait) {
    switch (wait.kind) {
      case CPU:
        return Phrase.COMPUTING.of();
      case SLEEP:
        return Phrase.SLEEPING.of();
      case LOCK:
        return Phrase.WAITING_FOR_LOCK.of(wait.resource);
      default:
        return wait.kind == Wait.Kind.FUTURE && awaitedPool != null
            ? awaitedPool
            : Phrase.WAITING_FOR.of(wait.resource);
    }
  }

  static Statement of(Resize resize) {
    return Phrase.RESIZED.of(
        resize.from,
        resize.to,
        Phrase.valueOf(resize.outcome.name()).of(),
        resize.perSecondBefore,
        resize.perSecondAfter);
  }
}
