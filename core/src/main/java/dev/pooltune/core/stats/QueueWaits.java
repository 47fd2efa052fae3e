package dev.pooltune.core.stats;

import java.util.Arrays;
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
 * remembered, and counts when the position comes without a second one.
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

  /** How far racing submitters and workers may move a task from its position in a FIFO queue. */
  private static final int POSITION_SLACK = 256;

  /** How long an early match waits for a second one, if its position is slow to come. */
  private static final long SECOND_MATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  final Arrivals arrivals;
  final Departures departures;
  final Probes probes;

  private final BlockingQueue<Runnable> queue;
  private final QueueOrder order;
  private final Timings timings;
  private final ClockAndDice clock;

  /** Its stride tells how fast the workers are going. */
  private final SamplingRate runRate;

  /** Null where the probes' own weights are right. */
  private final @Nullable Calibration calibration;

  /** Found by our thread, so that a reader never waits for a lock that the tick does not take. */
  private volatile @Nullable Probe headAtLastTick;

  QueueWaits(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Timings timings,
      SamplingRate runRate,
      ClockAndDice clock) {
    this.queue = queue;
    this.order = order;
    this.timings = timings;
    this.runRate = runRate;
    this.clock = clock;
    this.probes = new Probes(clock);
    this.departures = new Departures(queue);
    this.arrivals = new Arrivals(queue, order, probes, departures, runRate, clock);
    this.calibration = order == QueueOrder.UNKNOWN ? new Calibration() : null;
  }

  /**
   * Called by a worker with a task from the queue.
   *
   * @param count this one, and those that the worker has skipped since its last call
   * @return how many tasks the worker may skip; negated if it may skip only those without a probe
   */
  int taken(Runnable task, int count) {
    int stride = runRate.stride();
    long departed = departures.addTakes(count);
    Probe[] current = probes.current();
    if (current.length == 0) {
      return 0;
    }
    Probe oldest = current[0];
    boolean byPosition = goesByPosition(current);
    if (byPosition && stride > HURRIED_STRIDE && departed < oldest.position) {
      return (int) Math.min(MOST_SKIPPED, (oldest.position - departed) / 4);
    }
    int tried = Math.max(FEWEST_TRIED, TRIES_PER_STRIDE >> Integer.numberOfTrailingZeros(stride));
    try {
      if (!byPosition && current.length > tried) {
        // Any of them may be this task's, and one that is passed over would be lost.
        current = probes.thinTo(tried);
      }
      match(task, current, Math.min(current.length, tried), departed);
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // The task is out of the queue, and must run whatever happens here.
    }
    return !byPosition && tried == FEWEST_TRIED && !probes.isEmpty() ? -MOST_SKIPPED : 0;
  }

  /** Whether each probe's task is to be expected at its position, rather than at any time. */
  private boolean goesByPosition(Probe[] current) {
    for (int index = 0; order != QueueOrder.FIFO && index < current.length; index++) {
      if (!current[index].repeated) {
        return false;
      }
    }
    return true;
  }

  private void match(Runnable task, Probe[] current, int count, long departed) {
    for (int index = 0; index < count; index++) {
      Probe probe = current[index];
      boolean due = departed >= probe.position;
      if (probe.isFor(task)) {
        if (order == QueueOrder.UNKNOWN && !probe.repeated) {
          probes.markIfRepeated(probe, task);
        }
        // Where tasks overtake each other an early match is usual, and is believed at once unless
        // the object is known to be queued many times.
        matched(probe, due || (order == QueueOrder.UNKNOWN && !probe.repeated));
        return;
      }
      if (due && probe.wasTakenEarly()) {
        finish(probe, probe.earlyWaitNanos, clock.now());
      } else if (due && isOverdue(probe, departed)) {
        probes.remove(probe);
      }
    }
  }

  private void matched(Probe probe, boolean due) {
    if (due) {
      long now = clock.now();
      finish(probe, now - probe.queuedNanos, now);
    } else if (probe.earlyWaitNanos == Probe.UNSEEN) {
      probe.earlyWaitNanos = clock.now() - probe.queuedNanos;
    } else if (!probe.repeated) {
      probe.repeated = true;
    }
  }

  private boolean isOverdue(Probe probe, long departed) {
    boolean byPosition = order != QueueOrder.UNKNOWN || probe.repeated;
    return probe.get() == null || (byPosition && departed > probe.position + POSITION_SLACK);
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
    if (order == QueueOrder.DELAYED || (probes.isEmpty() && queue.isEmpty())) {
      return;
    }
    long departed = departures.count();
    int length = queue.size();
    for (Probe probe : probes.current()) {
      long sinceTaken = now - probe.queuedNanos - probe.earlyWaitNanos;
      if (probe.wasTakenEarly() && (length == 0 || sinceTaken > SECOND_MATCH_NANOS)) {
        finish(probe, probe.earlyWaitNanos, now);
      } else if (probe.get() == null && (probe.weight > 0 || departed >= probe.position)) {
        probes.remove(probe);
      }
    }
    arrivals.lengthIs(length, departed, now);
    headAtLastTick =
        order == QueueOrder.FIFO && length > 0 ? onlyProbeOf(queue.peek(), probes.current()) : null;
  }

  /** The age of the oldest sampled task still queued. Takes no lock of ours. */
  double oldestMillis() {
    int length = queue.size();
    long departed = departures.count();
    long now = clock.now();
    long oldest = 0;
    long queuedBehind = 0;
    Probe[] current = probes.current();
    for (int index = current.length - 1; index >= 0 && length > 0; index--) {
      Probe probe = current[index];
      if (order == QueueOrder.FIFO && (departed >= probe.position || queuedBehind >= length)) {
        break;
      }
      if (!probe.wasTakenEarly()) {
        oldest = now - probe.queuedNanos;
        queuedBehind += departures.includesRemovals() ? 0 : probe.weight;
      }
    }
    Probe head = headAtLastTick;
    // Tasks removed from behind the head count as departures, so its position may seem long past.
    if (head != null
        && length > 0
        && !head.wasTakenEarly()
        && Arrays.asList(current).contains(head)) {
      oldest = Math.max(oldest, now - head.queuedNanos);
    }
    return oldest / 1e6;
  }

  private static @Nullable Probe onlyProbeOf(@Nullable Runnable task, Probe[] current) {
    Probe found = null;
    for (Probe probe : current) {
      if (task != null && probe.isFor(task)) {
        if (found != null) {
          return null;
        }
        found = probe;
      }
    }
    return found;
  }
}
