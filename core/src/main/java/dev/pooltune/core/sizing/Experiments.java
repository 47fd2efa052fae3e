package dev.pooltune.core.sizing;

import dev.pooltune.core.history.History;
import dev.pooltune.core.pool.Reading;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Measures each change of a pool's size, by anyone, and remembers the bounds that it showed. */
public final class Experiments {
  private static final int NO_CEILING = Integer.MAX_VALUE;

  /** Each side is measured until its error is this small, within the two limits below. */
  private static final double SMALL_ERROR = 0.08;

  private static final int FEWEST_TICKS = 4;
  private static final int MOST_TICKS = 10;

  /** The most ticks to wait for the first tasks that ran at the new size. */
  private static final int MOST_SETTLING_TICKS = 30;

  /** A step of more than this many times may have jumped over the best size. */
  private static final double JUMP = 2.5;

  /** The bounds go after this time, or once the same workers do so many times more or less. */
  private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(10);

  static final double OTHER_CONDITIONS = 1.5;

  private final History history;
  private int coreSize;
  private int maximumSize;

  // The change that is being measured, if there is a throughput from before it.
  private volatile @Nullable Throughput before;
  private int from;
  private int to;
  private int ticksSinceChange = History.TICKS;

  private volatile @Nullable Resize last;
  private int floor = 1;
  private int ceiling = NO_CEILING;
  private boolean jumped;
  private boolean everFoundLimit;
  private double perSecondAtBounds;
  private long judgedNanos;

  public Experiments(History history, Reading first) {
    this.history = history;
    coreSize = first.settings.corePoolSize();
    maximumSize = first.settings.maximumPoolSize();
  }

  /** Called after each interval was added. Returns whether the size has just changed. */
  public boolean advance(Reading reading) {
    boolean changed = noticeChange(reading);
    ticksSinceChange = changed ? 0 : ticksSinceChange + 1;
    Throughput earlier = before;
    if (earlier != null) {
      judgeOnceMeasured(earlier, reading.nanos);
    } else if (reading.nanos - judgedNanos > MEMORY_NANOS || conditionsHaveChanged()) {
      floor = 1;
      ceiling = NO_CEILING;
    }
    return changed;
  }

  private boolean noticeChange(Reading reading) {
    int core = reading.settings.corePoolSize();
    int maximum = reading.settings.maximumPoolSize();
    if (core == coreSize && maximum == maximumSize) {
      return false;
    }
    boolean byCore = core != coreSize && (maximum == maximumSize || !Estimate.byMaximum(reading));
    // Changes in quick succession are one experiment. The newest interval is partly of each size.
    if (before == null && history.size() > 1 && reading.completed >= 0) {
      from = byCore ? coreSize : maximumSize;
      before = measureBefore();
    }
    to = byCore ? core : maximum;
    before = to == from ? null : before;
    coreSize = core;
    maximumSize = maximum;
    return true;
  }

  /** Goes back no further than the last change, nor than the start of a backlog. */
  private Throughput measureBefore() {
    int most = Math.min(Math.min(MOST_TICKS, history.size() - 1), Math.max(1, ticksSinceChange));
    Throughput measured = new Throughput(history, 1, 1);
    while (measured.ticks < most && !isEnough(measured)) {
      Throughput longer = new Throughput(history, 1, measured.ticks + 1);
      if (longer.atCapacity != measured.atCapacity) {
        break;
      }
      measured = longer;
    }
    return measured;
  }

  private static boolean isEnough(Throughput measured) {
    return measured.ticks >= MOST_TICKS
        || (measured.ticks >= FEWEST_TICKS && measured.error <= SMALL_ERROR);
  }

  private void judgeOnceMeasured(Throughput earlier, long nowNanos) {
    int ticks =
        ticksSinceChange - (int) Math.min(MOST_SETTLING_TICKS, Math.ceil(earlier.runSeconds()));
    Throughput after = ticks < FEWEST_TICKS ? null : new Throughput(history, 0, ticks);
    if (after == null || !isEnough(after)) {
      return;
    }
    Resize resize = new Resize(from, to, earlier, after);
    before = null;
    last = resize;
    judgedNanos = nowNanos;
    perSecondAtBounds = Math.max(earlier.perSecond, after.perSecond);
    if (resize.outcome == Resize.Outcome.FELL) {
      floor = resize.usefulWorkers;
    }
    if (resize.outcome != Resize.Outcome.NO_EFFECT) {
      // One verdict can be chance, so a ceiling lasts only if going back to it confirms it. Back
      // from a jump, smaller steps may yet find a better size.
      boolean holds = resize.foundLimit && !(jumped && to < from);
      ceiling = holds ? Math.max(floor, resize.usefulWorkers) : NO_CEILING;
    }
    everFoundLimit |= resize.foundLimit;
    jumped = resize.outcome == Resize.Outcome.DID_NOT_FOLLOW && to > from * JUMP;
  }

  private boolean conditionsHaveChanged() {
    if (ceiling == NO_CEILING && floor == 1) {
      return false;
    }
    Throughput now = new Throughput(history, 0, Math.min(MOST_TICKS, history.size()));
    double ratio = now.perSecond / perSecondAtBounds;
    return ticksSinceChange > MOST_TICKS
        && now.atCapacity
        && now.busyWorkers <= ceiling * 1.1
        && now.busyWorkers >= floor * 0.9
        && Math.max(ratio, 1 / ratio) > OTHER_CONDITIONS;
  }

  public boolean isMeasuring() {
    return before != null;
  }

  /** The latest change that was judged. */
  public @Nullable Resize last() {
    return last;
  }

  /** The same, for as long as it bears on the pool's size. */
  public @Nullable Resize current(long nowNanos) {
    return isMeasuring() || nowNanos - judgedNanos > MEMORY_NANOS ? null : last;
  }

  /** Whether clearly more workers are busy than were seen to be of use. */
  public boolean isAboveCeiling() {
    return !isMeasuring() && history.ago(0).busyWorkers > Math.max(ceiling * 1.2, ceiling + 0.5);
  }

  /** Fewer workers were seen to do less. */
  int floor() {
    return floor;
  }

  /** More workers were seen to do no more. */
  int ceiling() {
    return ceiling;
  }

  /** Whether a size has disappointed before, so that even sleeping tasks share something. */
  boolean callsForSmallSteps() {
    return everFoundLimit;
  }
}
