package dev.pooltune.core.stats;

import org.jspecify.annotations.Nullable;

/**
 * Times how long tasks wait in any queue, without wrapping them. An engine calls {@link #offering}
 * and {@link #offered} around each offer, and {@link #taken} after each take.
 *
 * <p>A sampled task leaves a {@link Mark}: the time, its place in line, and a weak reference to it.
 * The mark ends once that many tasks have left the queue and a worker has taken that object, and
 * the wait lasts until the latest such take. The object tells the task from those that overtake it
 * or are removed ahead of it; the place tells it from other submissions of the same object.
 *
 * <p>A delay queue gets no marks: its tasks know how late they are.
 */
public final class QueueWaits {
  /** For this many marks that are out, half as many tasks get one. So a million need 10,000. */
  private static final int MARKS_PER_HALVING = 1_024;

  /** Above this, over 128,000 tasks a second, looking up each task would slow the workers. */
  private static final int LARGEST_STRIDE_WATCHED = 64;

  private final QueueOrder order;
  private final Timings timings;
  private final ClockAndDice clock;
  private final QueueCounts counts;
  private final Marks marks = new Marks();
  private final SamplingRate rate;
  private final Countdown untilSampled;

  QueueWaits(QueueCounts counts, QueueOrder order, Timings timings, ClockAndDice clock) {
    Measuring.refresh();
    this.order = order;
    this.timings = timings;
    this.clock = clock;
    this.counts = counts;
    this.rate = new SamplingRate(clock);
    this.untilSampled = new Countdown(rate);
  }

  /** Called before the offer, because a worker may have the task before the offer returns. */
  public @Nullable Mark offering(Runnable task) {
    counts.countOffer(/* rejected= */ false);
    return untilSampled.picks() ? mark(task, /* rejected= */ false) : null;
  }

  /** Called after the offer, with what {@link #offering} returned. */
  public void offered(@Nullable Mark mark, boolean queued) {
    if (!queued) {
      counts.countRefusal();
    }
    if (mark != null) {
      confirm(mark, queued);
    }
  }

  /**
   * Like {@link #offering}, before a rejection handler that may queue the task after all, as one
   * that calls {@code put} does. {@link #offered} must follow, and say whether the handler
   * returned.
   */
  public @Nullable Mark rejecting(Runnable task) {
    counts.countOffer(/* rejected= */ true);
    return untilSampled.picks() ? mark(task, /* rejected= */ true) : null;
  }

  private @Nullable Mark mark(Runnable task, boolean rejected) {
    try {
      int stride = untilSampled.restart();
      long now = clock.now();
      rate.sampled(now);
      if (order == QueueOrder.DELAYED || !Measuring.isKnownToBePossible()) {
        return null;
      }
      int weight = Math.max(stride, 1 << (marks.count() / MARKS_PER_HALVING));
      if (weight > stride && clock.randomFraction() * weight > stride) {
        return null;
      }
      Mark mark = new Mark(now, counts.nextPlace(), weight, rejected);
      marks.add(mark, stride <= LARGEST_STRIDE_WATCHED ? task : null);
      return mark;
    } catch (OutOfMemoryError | LinkageError | RuntimeException cannotMeasure) {
      // A stack overflow passes: it can leave the queue's lock held, so the caller must hear of it.
      return null;
    }
  }

  private void confirm(Mark mark, boolean queued) {
    try {
      if (!queued || (mark.rejected && !counts.handlerHasQueued(mark.place))) {
        marks.withdraw(mark);
      } else {
        counts.entered(mark.place);
      }
    } catch (VirtualMachineError noRoomToMeasure) {
      // The task must still reach a worker or the handler.
    }
  }

  /** Called by a worker with a task from the queue. Never throws. */
  public void taken(Runnable task) {
    long departures = counts.countTake();
    if (marks.needLook(departures)) {
      endMarks(task, departures);
    }
  }

  private void endMarks(Runnable task, long departures) {
    try {
      if (!Measuring.isPossible()) {
        // Their tasks would be taken unseen, and might later seem to have waited on.
        marks.clear();
        return;
      }
      marks.fileNewMarks();
      WatchedTask watched = marks.find(task);
      if (watched != null || marks.isDue(departures)) {
        long now = clock.now();
        Mark overdue = watched == null ? null : marks.taken(watched, now);
        if (overdue != null) {
          timings.record(overdue.waitNanos, overdue.weight, now);
        }
        endDueMarks(departures, now, /* byWorker= */ true);
      }
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // The task is out of the queue, and must run whatever happens here.
    }
  }

  private void endDueMarks(long departures, long now, boolean byWorker) {
    while (marks.isDue(departures)) {
      Mark mark = marks.endNext(departures, now, byWorker);
      if (mark != null) {
        timings.record(mark.waitNanos, mark.weight, now);
      }
    }
  }

  /** Called about once a second, to settle what no worker will come across. */
  void tick() {
    long now = clock.now();
    rate.relax(now);
    untilSampled.followRate();
    Measuring.refresh();
    marks.fileNewMarks();
    int length = counts.measureLength();
    long departures = counts.departures();
    counts.correct(departures + length);
    // One more place is allowed for, since a submitter may be waiting for room.
    marks.limitPlaces(length == 0 ? departures : departures + length + 1);
    endDueMarks(departures, now, /* byWorker= */ false);
    marks.dropLost(length == 0);
    if (length > 0 && order != QueueOrder.DELAYED && oldestNanos(length, null) == 0) {
      // No queued task was sampled, yet a stuck pool must show its backlog growing older.
      marks.add(new Mark(now, departures + length, 0, /* rejected= */ false), null);
    }
  }

  /** How long the oldest task has waited, at least. */
  double oldestMillis() {
    int length = counts.measureLength();
    if (length == 0) {
      return 0;
    }
    return oldestNanos(length, counts.head()) / 1e6;
  }

  private long oldestNanos(int length, @Nullable Runnable head) {
    marks.fileNewMarks();
    boolean fifo = order == QueueOrder.FIFO;
    return marks.oldestNanos(counts.departures(), length, head, fifo, clock.now());
  }

  /** The largest length that a sample or a look has found. */
  int largestLength() {
    return Math.max(counts.measureLength(), counts.largestLength());
  }
}
