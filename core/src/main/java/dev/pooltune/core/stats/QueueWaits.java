package dev.pooltune.core.stats;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Times how long tasks wait in any queue, without wrapping them.
 *
 * <p>{@link Arrivals} leaves a {@link Probe} for some tasks, and a worker looks for the task that
 * it has taken among the probes. Identity alone is not enough, because one object may be queued
 * many times; position alone is not either, because tasks are reordered, removed, or added behind
 * the pool's back. So a match counts at once if the probe's position has come. An earlier match is
 * remembered, and counts when the position comes without a second one. Where tasks overtake each
 * other an early match is usual and counts at once, unless the object has {@link Copies}.
 */
final class QueueWaits {
  /** Beyond this stride, some 30,000 tasks a second, a worker trusts positions and looks less. */
  private static final int HURRIED_STRIDE = 16;

  private static final int MOST_SKIPPED = 64;

  /**
   * The probes tried for all the tasks of one stride, so that the cost does not grow with the rate.
   */
  private static final int TRIES_PER_STRIDE = 4_096;

  private static final int FEWEST_TRIED = 4;

  /** How long an early match waits for a second one, if its position is slow to come. */
  private static final long SECOND_MATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  final Arrivals arrivals;
  final Rejections rejections;
  final Departures departures;
  final Probes probes;

  private final BlockingQueue<Runnable> queue;
  private final QueueOrder order;
  private final Timings timings;
  private final Pace pace;
  private final OldestTask oldestTask;
  private final ClockAndDice clock;

  /** Null where the probes' own weights are right. */
  private final @Nullable Calibration calibration;

  QueueWaits(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Timings timings,
      Pace pace,
      ClockAndDice clock) {
    this.queue = queue;
    this.order = order;
    this.timings = timings;
    this.pace = pace;
    this.clock = clock;
    this.probes = new Probes(order, clock);
    this.departures = new Departures(queue);
    this.arrivals = new Arrivals(queue, order, probes, departures, pace, clock);
    this.rejections = new Rejections(order, arrivals, new ArrivalSampler(order, pace, clock));
    this.oldestTask = new OldestTask(queue, order, probes, departures);
    this.calibration = order == QueueOrder.UNKNOWN ? new Calibration() : null;
  }

  /**
   * How many more tasks a worker may take without looking, since positions rule them out.
   *
   * @param pitch how many tasks have lately left for each that this worker took
   */
  int takesWithoutProbe(long departed, long pitch) {
    Probe[] current = probes.current();
    if (current.length == 0 || pace.stride() <= HURRIED_STRIDE || !goesByPosition(current)) {
      return 0;
    }
    return (int) Math.max(0, Math.min(MOST_SKIPPED, (current[0].position - departed) / pitch / 4));
  }

  /**
   * The next probe to leave, where the count of departures cannot tell when. It lags by the tasks
   * that other workers have skipped, if the workers keep it.
   */
  @Nullable Probe probeToWatch() {
    if (order == QueueOrder.FIFO && !departures.isExact()) {
      for (Probe probe : probes.current()) {
        if (!probe.wasTakenEarly()) {
          return probe.repeated ? null : probe;
        }
      }
    }
    return null;
  }

  /**
   * Called by a worker with a task from the queue.
   *
   * @return how many tasks that have no probe it may take before it reports them
   */
  int lookFor(Runnable task, long departed) {
    Probe[] current = probes.current();
    int stride = pace.stride();
    int tried = Math.max(FEWEST_TRIED, TRIES_PER_STRIDE >> Integer.numberOfTrailingZeros(stride));
    boolean anywhere = current.length > 0 && !goesByPosition(current);
    try {
      if (anywhere && current.length > Probes.FEW && pace.isRacing()) {
        // Racing workers can afford neither to hash each task nor to compare it with many.
        current = probes.thinTo(FEWEST_TRIED);
      }
      boolean triesAll = current.length <= tried || (anywhere && probes.mayInclude(task));
      match(task, current, triesAll ? current.length : tried, departed);
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // The task is out of the queue, and must run whatever happens here.
    }
    boolean byIdentityAlone = anywhere && !probes.isEmpty() && probes.ambiguous() == 0;
    return byIdentityAlone ? Math.min(MOST_SKIPPED, stride / HURRIED_STRIDE) : 0;
  }

  /** A worker has run out of tasks. A turn that it has skipped must not pass to the next batch. */
  void pausing(int unreportedTakes) {
    long departed = departures.addTakes(unreportedTakes);
    try {
      for (Probe probe : probes.current()) {
        if (departed < probe.position) {
          return;
        } else if (probe.isAmbiguous() && probe.get() != null) {
          finishNow(probe);
        }
      }
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // The worker must live on.
    }
  }

  /** Whether each probe's task is to be expected at its position, rather than at any time. */
  private boolean goesByPosition(Probe[] current) {
    return order == QueueOrder.FIFO || probes.ambiguous() >= current.length;
  }

  private void match(Runnable task, Probe[] current, int count, long departed) {
    for (int index = 0; index < count; index++) {
      Probe probe = current[index];
      boolean due = departed >= probe.position;
      if (probe.isFor(task)) {
        if (due || (order == QueueOrder.UNKNOWN && !probe.isAmbiguous())) {
          finishNow(probe);
        } else if (!probe.isAmbiguous()) {
          takenEarly(probe);
        }
        if (due && (order == QueueOrder.FIFO || probe.rejected)) {
          matchTies(task, current, index + 1, departed);
        }
        return;
      }
      if (due && probe.wasTakenEarly()) {
        finish(probe, (long) probe.earlyWaitNanos, clock.now());
      } else if (due && isLost(probe, departed)) {
        probes.remove(probe);
      }
    }
  }

  /** Several probes of one object can claim a position. One left over would make the rest lag. */
  private void matchTies(Runnable task, Probe[] current, int from, long departed) {
    for (int index = from; index < current.length && departed >= current[index].position; index++) {
      if (current[index].isFor(task)) {
        finishNow(current[index]);
      }
    }
  }

  private void takenEarly(Probe probe) {
    if (probe.earlyWaitNanos == Probe.UNSEEN) {
      probe.earlyWaitNanos = (float) (clock.now() - probe.queuedNanos);
    } else {
      probe.repeated = true;
    }
  }

  private boolean isLost(Probe probe, long departed) {
    boolean byPosition = order != QueueOrder.UNKNOWN || probe.isAmbiguous() || probe.rejected;
    return probe.get() == null || (byPosition && probe.isOverdue(departed));
  }

  private void finishNow(Probe probe) {
    long now = clock.now();
    finish(probe, now - probe.queuedNanos, now);
  }

  private void finish(Probe probe, long waitNanos, long now) {
    Probe[] among = probes.current();
    if (probes.remove(probe)) {
      int weight =
          calibration == null ? probe.weight : calibration.weigh(probe, among, departures.count());
      timings.record(waitNanos, weight, now);
    }
  }

  /** Called about once a second, to settle what no worker will come across. */
  void tick(long now) {
    arrivals.followRate(now);
    rejections.tick(now);
    if (calibration != null && probes.isEmpty()) {
      calibration.startAfresh(departures.count());
    }
    if (order == QueueOrder.DELAYED || (!probes.areTakesCounted() && queue.isEmpty())) {
      return;
    }
    long departed = departures.count();
    int length = queue.size();
    for (Probe probe : probes.current()) {
      long sinceTaken = now - probe.queuedNanos - (long) probe.earlyWaitNanos;
      if (probe.wasTakenEarly() && (length == 0 || sinceTaken > SECOND_MATCH_NANOS)) {
        finish(probe, (long) probe.earlyWaitNanos, now);
      } else if (isLostAtTick(probe, departed)) {
        probes.remove(probe);
      }
    }
    arrivals.lengthIs(length, departed, now);
    oldestTask.tick(length);
  }

  /** A wedged FIFO queue's head can seem overdue, since tasks removed behind it are departures. */
  private boolean isLostAtTick(Probe probe, long departed) {
    if (probe.get() == null) {
      return probe.weight > 0 || departed >= probe.position;
    }
    return order == QueueOrder.UNKNOWN && isLost(probe, departed);
  }

  double oldestMillis() {
    return oldestTask.ageMillis(clock.now());
  }
}
