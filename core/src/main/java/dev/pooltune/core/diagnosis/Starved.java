package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** STARVED: tasks are queued, none finishes, and no worker is getting anywhere. */
final class Starved implements Rule {
  private static final double SECONDS = 6;

  /** Sleeps, reads and other pools' tasks mostly end by themselves, so they get longer. */
  private static final double PATIENT_SECONDS = 30;

  /** A task is followed only once it is long, so it has stood still for this much more. */
  private static final double UNFOLLOWED_SECONDS = 3;

  private static final double NEARLY_ALL = 0.9;

  private double stillSeconds;
  private boolean found;

  @Override
  public void find(Situation now, List<Finding> findings) {
    Reading reading = now.reading;
    Interval last = now.history.ago(0);
    boolean still = last.completed == 0 && last.backlog > 0 && last.backlogBefore > 0;
    boolean seen = reading.workers != null && reading.completed != Gauges.UNKNOWN;
    stillSeconds = still && seen ? stillSeconds + now.seconds : 0;
    double limit = now.unusualSeconds(SECONDS);
    if (stillSeconds < limit || reading.activeCount + reading.engineThreads < reading.poolSize) {
      return;
    } else if (reading.poolSize == 0) {
      Statement evidence = Phrase.NO_WORKER.of(reading.backlog, stillSeconds * 1000);
      findings.add(new Finding(Code.STARVED, "", evidence, Phrase.CURE_NO_WORKER));
      return;
    }
    // Long tasks that make progress are sampled only until it is clear that they do more than poll.
    if (allHaveStalled(now, SECONDS) || found || stillSeconds < limit * 2) {
      now.wantProfile();
    }
    Advice advice = adviceFor(now);
    found = advice != null;
    if (advice != null) {
      Statement evidence = Phrase.QUEUE_STANDS_STILL.of(reading.backlog, stillSeconds * 1000);
      findings.add(new Finding(Code.STARVED, evidence, now.causes().summary(), advice));
    }
  }

  /** Null if the workers may yet get on by themselves. */
  private @Nullable Advice adviceFor(Situation now) {
    Profile profile = now.profile.isTelling() ? now.profile : Profile.NONE;
    double forWork = profile.shareOf(Wait.Kind.WORK);
    double forOwnTasks = now.awaitsItself() ? profile.shareOf(Wait.Kind.FUTURE) : 0;
    if (forWork + forOwnTasks >= NEARLY_ALL) {
      int workers = now.reading.poolSize;
      return now.adviser
          .grow(now.reading, workers + Math.min(now.reading.backlog, workers))
          .and((forOwnTasks > forWork ? Phrase.CURE_NESTING : Phrase.CURE_LOOPS).of());
    }
    Neighbour awaited = now.awaitedPool();
    boolean inLine = profile.shareOf(wait -> wait.kind.isLimited()) >= NEARLY_ALL;
    double seconds = inLine ? SECONDS : PATIENT_SECONDS;
    boolean hung =
        stillSeconds >= seconds
            && allHaveStalled(now, seconds)
            && profile.shareOf(Wait.Kind.CPU) < 1 - NEARLY_ALL
            && (awaited == null || !awaited.isWorking());
    return hung ? Advice.of(Phrase.CURE_STALL.of()) : null;
  }

  private static boolean allHaveStalled(Situation now, double seconds) {
    return now.tasks.countStalledFor(seconds - UNFOLLOWED_SECONDS)
        >= now.reading.poolSize - now.reading.engineThreads;
  }
}
