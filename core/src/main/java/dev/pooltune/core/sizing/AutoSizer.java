package dev.pooltune.core.sizing;

import dev.pooltune.core.history.Interval;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Chooses one pool's size from its readings. It touches no pool and no clock, and learns from the
 * next reading what became of a step. Not thread-safe.
 *
 * <p>A pool has either a backlog, which is for the {@link Search}; or a queue that stands still,
 * with no throughput to go by; or threads to spare.
 */
public final class AutoSizer {
  /** How often it wants a reading. */
  public static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** Spare threads go once they have not been needed for so long, or for five tasks' time. */
  private static final double QUIET_SECONDS = 10;

  /** Counts of busy workers that stay within this ratio are level. */
  private static final double LEVEL = 1.25;

  private final Looks looks;
  private final Search search;
  private boolean begun;

  /** Whether a worker has been seen to submit to its own pool. */
  private boolean nests;

  private double stillSeconds;
  private int stepsWhileStill;

  // Since the pool last had a backlog, or gave up threads.
  private double quietSeconds;
  private double mostBusy;
  private double fewestInPool;
  private double mostInPool;

  /** The step that ends a trial without a backlog, should tasks begin to pile up. */
  private @Nullable SizeStep retreat;

  /** The time for a task at the last such trial. It is made again once that has doubled. */
  private double triedRunSeconds;

  /** Makes a sizer. All those of one JVM get the same {@code shared}, to tell of their steps. */
  public AutoSizer(Reading first, AtomicLong shared) {
    looks = new Looks(first);
    search = new Search(looks, shared);
  }

  /**
   * Takes in a reading, and returns a step within the range, or null to hold still.
   *
   * @param profile of the time since the last step
   */
  public @Nullable SizeStep look(Reading reading, Profile profile, SizeRange range) {
    if (!begun) {
      begun = true;
      int workers = Estimate.byMaximum(reading) ? 0 : reading.poolSize;
      int size = range.clamp(Math.max(Estimate.sizeOf(reading), workers));
      return new SizeStep(size, "automatic sizing begins");
    }
    nests = nests || submitsToItself(reading);
    SizeStep step = looks.add(reading) ? decide(reading, profile, range) : null;
    return step == null || range.clamp(step.size) == looks.size
        ? null
        : new SizeStep(range.clamp(step.size), step.reason);
  }

  private @Nullable SizeStep decide(Reading reading, Profile profile, SizeRange range) {
    Interval latest = looks.latest();
    boolean still = latest.completed == 0 && (latest.backlog > 0 || latest.rejected > 0);
    stillSeconds = still ? stillSeconds + latest.seconds : 0;
    stepsWhileStill = latest.backlog > 0 || still ? stepsWhileStill : 0;
    SizeStep freeing = still ? free(reading, profile) : null;
    if (freeing != null) {
      return freeing;
    } else if (retreat != null && looks.tasksInPool() > mostInPool * LEVEL) {
      SizeStep back = retreat;
      retreat = null;
      search.abandonTrial();
      return back;
    } else if (!looks.isPressed() && !search.isTrying()) {
      return release(reading, range);
    }
    quietSeconds = 0;
    SizeStep step = still || !looks.isSettled() ? null : search.next(profile, range, reading.nanos);
    retreat = search.isTrying() && step == null ? retreat : null;
    return step;
  }

  /**
   * Tasks that wait for their own pool's queue need threads at once. Others may be long or hung, so
   * the pool doubles once, and then adds one worker ever more rarely to see if new tasks get
   * through.
   */
  private @Nullable SizeStep free(Reading reading, Profile profile) {
    int workers = Math.max(looks.size, reading.activeCount);
    boolean starved = nests && profile.isTelling() && profile.shareOf(Wait.Kind.FUTURE) > 0.5;
    double patience = Math.max(0.5, 3 * looks.runSeconds) * Math.pow(4, stepsWhileStill);
    if (reading.activeCount < looks.size * Bottleneck.NEARLY_ALL
        || (!starved && stillSeconds < patience)) {
      return null;
    }
    search.abandonTrial();
    retreat = null;
    if (starved) {
      return new SizeStep(
          workers + Math.min(Math.max(1, reading.backlog), 2 * workers),
          "workers wait for tasks in their own pool's queue");
    }
    int more = stepsWhileStill++ == 0 ? Math.min(workers, Math.max(1, reading.backlog)) : 1;
    return new SizeStep(workers + more, "no task finishes, backlog of " + reading.backlog);
  }

  /** Gives up the threads that a whole quiet stretch has not used. */
  private @Nullable SizeStep release(Reading reading, SizeRange range) {
    mostBusy = Math.max(quietSeconds == 0 ? 0 : mostBusy, looks.workersUsed());
    fewestInPool = Math.min(quietSeconds == 0 ? mostBusy : fewestInPool, looks.tasksInPool());
    mostInPool = Math.max(quietSeconds == 0 ? 0 : mostInPool, looks.tasksInPool());
    quietSeconds += looks.latest().seconds;
    if (quietSeconds < Math.max(QUIET_SECONDS, 5 * looks.runSeconds)) {
      return null;
    }
    quietSeconds = 0;
    search.keptUp();
    int capacity = reading.settings.queueCapacity();
    boolean mayReject = capacity >= 0 && capacity != Settings.UNBOUNDED;
    int enough =
        (int) Math.ceil(mostBusy + Math.max(Math.sqrt(mostBusy), mayReject ? mostBusy / 2 : 0));
    if (reading.queueKind == QueueKind.HAND_OFF) {
      // A lower limit would reject the next burst, and idle threads end anyway.
      return null;
    } else if (enough * LEVEL < looks.size && looks.size > range.least) {
      return new SizeStep(enough, "at most " + Math.round(mostBusy) + " were busy");
    }
    // Callers that wait for their answers may all be in the pool, and in each other's way.
    boolean level =
        fewestInPool > range.least && mostInPool - fewestInPool <= Math.sqrt(mostInPool);
    if (!level || mayReject || !looks.isSettled() || looks.runSeconds <= 2 * triedRunSeconds) {
      return null;
    }
    triedRunSeconds = looks.runSeconds;
    retreat = new SizeStep(looks.size, "tasks began to pile up");
    return search.tryFewer(range);
  }

  private static boolean submitsToItself(Reading reading) {
    return reading.backlog > 0
        && reading.workers != null
        && reading.workers.stream()
            .mapToLong(worker -> worker.thread().getId())
            .anyMatch(id -> Arrays.stream(reading.recentSubmitters).anyMatch(each -> each == id));
  }
}
