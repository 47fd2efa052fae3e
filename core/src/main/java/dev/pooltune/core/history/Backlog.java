package dev.pooltune.core.history;

import static dev.pooltune.core.history.History.WINDOW;

import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import org.jspecify.annotations.Nullable;

/** Follows a pool's waiting tasks, and tells an overload from a batch and from a burst. */
public final class Backlog {
  /** What keeps tasks waiting. */
  public enum Kind {
    /** Nothing, or only a burst. */
    NONE,
    /** A backlog stands, and nothing is added to it. */
    BATCH,
    /** A backlog stands, and tasks keep coming. */
    OVERLOAD
  }

  private static final double LONG_WAIT_MILLIS = 50;

  /** Bursts that leave the workers idle for more of their time than this are not a backlog. */
  private static final double MOST_IDLE = 0.05;

  /** Tasks that run across the ends of the window blur the busy time; allow at most this for it. */
  private static final double MOST_BLUR = 0.1;

  /** A kind outlives its evidence by this many ticks, so that findings do not flicker. */
  private static final int GRACE_TICKS = 2;

  /** The finished tasks that make a mean run time worth acting on. */
  private static final int TASKS_FOR_SIZING = 20;

  private final History history;
  private Kind kind = Kind.NONE;
  private @Nullable Interval evidence;
  private int graceLeft;
  private int standingTicks;

  public Backlog(History history) {
    this.history = history;
  }

  /** Takes note of the newest interval, which ended with this reading. */
  public void advance(Reading reading) {
    Interval last = history.ago(0);
    boolean momentaryGap = kind != Kind.NONE && last.backlogBefore > 0;
    if (last.backlog == 0 && !momentaryGap) {
      standingTicks = 0;
    } else {
      standingTicks = standingTicks > 0 && beganAnew(last) ? 1 : standingTicks + 1;
    }
    Kind found = Kind.NONE;
    if (standingTicks > WINDOW && last.backlog > 0 && keepsTasksWaiting(reading)) {
      found = isWorkingOffBatch(reading) ? Kind.BATCH : Kind.OVERLOAD;
    }
    if (found.compareTo(kind) >= 0 || graceLeft-- == 0) {
      kind = found;
      evidence = last;
      graceLeft = GRACE_TICKS;
    }
  }

  public Kind kind() {
    return kind;
  }

  /** The latest interval that showed that kind. */
  public Interval evidence() {
    return evidence == null ? history.ago(0) : evidence;
  }

  /** For how many ticks in a row there has been a backlog. */
  public int standingTicks() {
    return standingTicks;
  }

  /** The last few ticks; more of them, while the backlog stood, if few tasks finished in those. */
  public int recentTicks() {
    int longest = Math.min(standingTicks, history.size());
    int ticks = WINDOW;
    while (ticks < longest
        && history.sum(ticks, interval -> interval.completed) < TASKS_FOR_SIZING) {
      ticks++;
    }
    return ticks;
  }

  /** The wait behind so many tasks. Infinite if no task is known to have finished. */
  public double waitMillis(double tasks) {
    return tasks / history.perSecond(WINDOW, interval -> interval.completed) * 1000;
  }

  /** Whether the workers were busy nearly all of the last few ticks. */
  public boolean allAreBusy() {
    // Workers that were added meanwhile had no time to be busy in.
    int size =
        Math.min(
            history.ago(0).poolSize, history.ago(Math.min(WINDOW, history.size() - 1)).poolSize);
    double blur = Math.min(MOST_BLUR, new RunTime(history, WINDOW).millis / 1000 / WINDOW);
    return history.mean(WINDOW, interval -> interval.busyWorkers) >= size * (1 - MOST_IDLE - blur);
  }

  /** Whether a draining backlog was done within the interval, and a new burst took its place. */
  private boolean beganAnew(Interval last) {
    return last.wasFed() && !last.piledUp() && history.ago(1).drained();
  }

  private boolean keepsTasksWaiting(Reading reading) {
    // Workers of very short tasks are often between two of them, however long the queue is. And a
    // pool that adds threads first queues only what no worker is free for.
    boolean allBusy =
        allAreBusy()
            || (history.ago(0).completed > 0 && history.oldestQueuedMillis() > 0)
            || reading.queueKind == QueueKind.THREADS_FIRST;
    return reading.poolSize > 0
        && allBusy
        && waitMillis(Math.min(reading.backlog, history.mean(WINDOW, interval -> interval.backlog)))
            >= LONG_WAIT_MILLIS;
  }

  /** A batch also keeps all workers busy and tasks waiting, but nothing is added to it. */
  private boolean isWorkingOffBatch(Reading reading) {
    boolean servesRequests = reading.queueKind == QueueKind.THREADS_FIRST;
    int fed = history.count(WINDOW, Interval::wasFed);
    boolean drained = history.count(WINDOW, Interval::drained) > 0;
    if (reading.completed == Gauges.UNKNOWN) {
      return !servesRequests && drained && fed == 0;
    }
    // A queue that stands still is left to the rules for hung workers, where those can be seen.
    if (!drained && (servesRequests || reading.workers == null)) {
      return false;
    }
    Bursts bursts = Bursts.find(history, standingTicks, WINDOW);
    return fed <= WINDOW / 2 && (bursts == null || !bursts.pileUp());
  }
}
