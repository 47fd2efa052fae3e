package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.history.History.WINDOW;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import java.util.List;

/**
 * SATURATED, where each task has a virtual thread: many stand in line for something, or no longer
 * end as they used to. Their number alone says nothing, since each may serve a quiet connection.
 */
final class Crowding implements Rule {
  private static final int CROWD = 100;

  /** A crowd that seems healthy is looked at for one window in this many ticks. */
  private static final int TICKS_BETWEEN_LOOKS = 20;

  /** It ends at a lower share than it begins with, so that it does not flicker. */
  private static final double IN_LINE = 0.3;

  private static final double STILL_IN_LINE = 0.15;

  private int crowdedTicks;
  private boolean wasInLine;

  /** The running tasks when they were last found to grow, or 0. */
  private int grownTo;

  @Override
  public void find(Situation now, List<Finding> findings) {
    int running = now.reading.activeCount;
    crowdedTicks = now.reading.threadPerTask && running >= CROWD ? crowdedTicks + 1 : 0;
    if (crowdedTicks < WINDOW) {
      wasInLine = false;
      grownTo = 0;
      return;
    }
    Profile profile = now.profile.isTelling() ? now.profile : Profile.NONE;
    boolean fed = now.history.count(WINDOW, Interval::wasFed) > WINDOW / 2;
    wasInLine = shareInLine(now.history, profile, fed) >= (wasInLine ? STILL_IN_LINE : IN_LINE);
    // More tasks have ended than run, so to end is what they do. Connections that come stay.
    boolean usedToEnd = now.reading.completed > running;
    boolean grows = usedToEnd && PileUp.steadyGrowth(now.history) >= CROWD;
    grownTo = grows ? running : usedToEnd && running >= grownTo ? grownTo : 0;
    boolean turnsOver = now.history.sum(History.TICKS, interval -> interval.completed) > running;
    boolean slow = grownTo > 0 || (fed && turnsOver && now.takesFarLonger());
    if (wasInLine || (slow && now.isReadyToExplain() && profile.shareOf(Wait.Kind.WORK) < 0.5)) {
      Statement evidence = Phrase.VIRTUAL_THREADS_PILED_UP.of(running);
      findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), advice(now)));
    } else if ((crowdedTicks - WINDOW) % TICKS_BETWEEN_LOOKS < WINDOW) {
      now.wantProfile();
    }
  }

  /** A batch passes its own semaphore by design, and one that nothing passes may be a signal. */
  private static double shareInLine(History history, Profile profile, boolean fed) {
    if (fed) {
      return profile.shareOf(wait -> wait.kind.isLimited());
    }
    return history.sum(WINDOW, interval -> interval.completed) > 0
        ? 0
        : profile.shareOf(Wait.Kind.LOCK) + profile.shareOf(Wait.Kind.CONNECTION);
  }

  /** It names no size: a limit would also hold back the source's tasks that are still quick. */
  private Advice advice(Situation now) {
    Phrase cure = wasInLine ? Adviser.cureForLine(now.profile) : Phrase.CURE_SLOW_TASKS;
    return Advice.of(Phrase.THREADS_CANNOT_HELP.of(cure.of()))
        .and(Phrase.LIMIT_BOUNDS_CROWD.of())
        .and(Phrase.LIMIT_MAY_DEADLOCK.of());
  }
}
