package dev.pooltune.core.stats;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.pooltune.core.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Times how long tasks wait in any queue, without wrapping them.
 *
 * <p>A submitter leaves a {@link Probe} for some tasks, and a worker looks for the task that it has
 * taken among the probes. Identity alone is not enough, because one object may be queued many
 * times; position alone is not either, because tasks are reordered, removed, or added behind the
 * pool's back. So a match counts at once if the probe's position has come. An earlier match is
 * remembered, and counts when the position comes without a second one.
 *
 * <p>A FIFO backlog gets a probe for about each 32nd of its length, which keeps percentiles within
 * a few percent.
 */
public final class QueueWaits {
  /** Fewer than of run times, since the submitter pays for them. */
  private static final int SAMPLES_PER_SECOND = 500;

  private static final int PROBES_PER_BACKLOG = 32;

  /** Where tasks overtake each other, a probe says nothing of its neighbours' waits. */
  private static final int PROBES_PER_REORDERED_BACKLOG = 96;

  /** Beyond this stride, some 30,000 tasks a second, a worker trusts positions and looks less. */
  private static final int HURRIED_STRIDE = 16;

  private static final int MOST_SKIPPED = 64;

  /** Workers this fast get a probe only now and then, so that mostly there is none to look for. */
  private static final int RACING_STRIDE = 256;

  private static final long RACING_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /** How far racing submitters and workers may move a task from its position in a FIFO queue. */
  private static final int POSITION_SLACK = 256;

  /** How long a worker may take from emptying the queue to looking for its task's probe. */
  private static final long HAND_OVER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** How long an early match waits for a second one, if its position is slow to come. */
  private static final long SECOND_MATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final BlockingQueue<Runnable> queue;
  private final @Nullable TaskQueue<Runnable> ownQueue;
  private final QueueOrder order;
  private final Timings timings;
  private final ClockAndDice clock;
  private final SamplingRate rate;

  /** Its stride tells how fast the workers are going. */
  private final SamplingRate runRate;

  private final Countdown untilSampled;

  /** Departures from a host's queue. Only differences matter, so it rests while no probe is out. */
  private final AtomicLong takes = new AtomicLong();

  private final Probes probes = new Probes();

  private final AtomicInteger largestLength = new AtomicInteger();

  @GuardedBy("this")
  private int arrivalsSinceProbe;

  @GuardedBy("this")
  private long lastProbeNanos;

  /** The position of the newest arrival, by counting, for a queue whose size we must not ask. */
  @GuardedBy("this")
  private long newestPosition;

  /** A sampled arrival, kept by the submitter in case the queue refuses the task. */
  public static final class Arrival {
    private final int weight;
    private final int lengthIfQueued;
    private final @Nullable Probe probe;

    private Arrival(int weight, long lengthIfQueued, @Nullable Probe probe) {
      this.lengthIfQueued = (int) lengthIfQueued;
      this.weight = weight;
      this.probe = probe;
    }
  }

  QueueWaits(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Timings timings,
      SamplingRate runRate,
      ClockAndDice clock) {
    this.runRate = runRate;
    this.lastProbeNanos = clock.now();
    this.clock = clock;
    this.rate = new SamplingRate(SAMPLES_PER_SECOND, clock);
    this.untilSampled = new Countdown(rate);
    this.queue = queue;
    this.ownQueue = queue instanceof TaskQueue ? (TaskQueue<Runnable>) queue : null;
    this.order = order;
    this.timings = timings;
  }

  /** Counts the tasks that are offered. One that it picks must be passed to {@link #arriving}. */
  public Countdown untilSampled() {
    return untilSampled;
  }

  /** Called before the offer, because a worker may have the task before the offer returns. */
  public @Nullable Arrival arriving(Runnable task) {
    int weight = untilSampled.restart();
    if (order == QueueOrder.DELAYED) {
      return null;
    }
    try {
      long now = clock.now();
      rate.sampled(now);
      return sample(task, weight, now);
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      return null;
    }
  }

  private Arrival sample(Runnable task, int weight, long now) {
    // Departures are read before the size, so a race makes the position early, which is harmless.
    long departed = departures();
    int length = order == QueueOrder.FIFO ? queue.size() : 0;
    synchronized (this) {
      if (order == QueueOrder.FIFO && length == 0) {
        dropVanished(now);
      }
      boolean counting = order == QueueOrder.UNKNOWN && !probes.isEmpty();
      newestPosition = counting ? newestPosition + weight : departed + length + 1;
      arrivalsSinceProbe += weight;
      long backlog = newestPosition - departed;
      if (!isProbeDue(backlog, now)) {
        return new Arrival(weight, backlog, null);
      }
      Probe probe = new Probe(task, now, arrivalsSinceProbe, newestPosition);
      arrivalsSinceProbe = 0;
      lastProbeNanos = now;
      probes.append(probe);
      return new Arrival(weight, backlog, probe);
    }
  }

  @GuardedBy("this")
  private boolean isProbeDue(long backlog, long now) {
    if (runRate.stride() >= RACING_STRIDE && now - lastProbeNanos < RACING_PROBE_NANOS) {
      return false;
    }
    if (order == QueueOrder.UNKNOWN && backlog <= Probes.MOST) {
      return true;
    }
    int wanted = order == QueueOrder.UNKNOWN ? PROBES_PER_REORDERED_BACKLOG : PROBES_PER_BACKLOG;
    // The gap varies, so that it cannot fall in step with a pattern in the tasks.
    double gap = (1 + clock.randomInt() * 0x1p-32) * backlog / wanted;
    return probes.isEmpty() || arrivalsSinceProbe >= gap;
  }

  /** The queue has taken a sampled arrival. */
  public void queued(Arrival arrival) {
    // A length found by counting is exact only while every arrival is counted.
    if (order == QueueOrder.FIFO || (order == QueueOrder.UNKNOWN && arrival.weight == 1)) {
      noteLength(arrival.lengthIfQueued);
    }
  }

  /** Takes back an arrival that the queue refused. */
  public synchronized void refused(Arrival arrival) {
    newestPosition -= arrival.weight;
    try {
      if (arrival.probe != null && probes.remove(arrival.probe)) {
        arrivalsSinceProbe += arrival.probe.weight;
      }
    } catch (VirtualMachineError noRoomToMeasure) {
      // The task must still reach a worker or the handler. A tick drops the probe.
    }
    arrivalsSinceProbe = Math.max(0, arrivalsSinceProbe - arrival.weight);
  }

  boolean hasProbes() {
    return !probes.isEmpty();
  }

  /**
   * Called by a worker with a task from the queue.
   *
   * @param count this one, and those that the worker has skipped since its last call
   * @return how many tasks the worker may skip
   */
  int taken(Runnable task, int count) {
    int stride = runRate.stride();
    long departed = countTakes(count);
    Probe[] current = probes.current();
    if (current.length == 0) {
      return 0;
    }
    Probe oldest = current[0];
    boolean byPosition = order == QueueOrder.FIFO || oldest.repeated;
    if (byPosition && stride > HURRIED_STRIDE && departed < oldest.position) {
      return (int) Math.min(MOST_SKIPPED, (oldest.position - departed) / 4);
    }
    // The shorter the tasks, the fewer probes are worth trying for each.
    int tried = Math.max(4, 1024 >> Integer.numberOfTrailingZeros(stride));
    try {
      match(task, current, Math.min(current.length, tried), departed);
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // The task is out of the queue, and must run whatever happens here.
    }
    return 0;
  }

  /** Returns the departures so far. */
  @CanIgnoreReturnValue
  long countTakes(int count) {
    return ownQueue != null ? ownQueue.departures() : takes.addAndGet(count);
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  private void match(Runnable task, Probe[] current, int count, long departed) {
    for (int index = 0; index < count; index++) {
      Probe probe = current[index];
      boolean due = departed >= probe.position;
      if (probe.get() == task) {
        // Where tasks overtake each other an early match is usual, and is believed at once unless
        // other probes show that the object is queued many times.
        boolean alone =
            order == QueueOrder.UNKNOWN && !probe.repeated && onlyProbeOf(task, current) != null;
        matched(probe, due || alone);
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
    return probe.get() == null
        || (order != QueueOrder.UNKNOWN && departed > probe.position + POSITION_SLACK);
  }

  private void finish(Probe probe, long waitNanos, long now) {
    if (probes.remove(probe)) {
      timings.record(waitNanos, probe.weight, now);
    }
  }

  /** Called about once a second, to settle what no worker will come across. */
  void tick(long now) {
    rate.relax(now);
    untilSampled.followRate();
    if (order == QueueOrder.DELAYED || (probes.isEmpty() && queue.isEmpty())) {
      return;
    }
    long departed = departures();
    int length = queue.size();
    for (Probe probe : probes.current()) {
      long sinceTaken = now - probe.queuedNanos - probe.earlyWaitNanos;
      if (probe.wasTakenEarly() && (length == 0 || sinceTaken > SECOND_MATCH_NANOS)) {
        finish(probe, probe.earlyWaitNanos, now);
      } else if (probe.get() == null && (probe.weight > 0 || departed >= probe.position)) {
        probes.remove(probe);
      }
    }
    synchronized (this) {
      newestPosition = departed + length;
      noteLength(length);
      if (length == 0) {
        dropVanished(now);
      } else if (probes.isEmpty()) {
        // No queued task was sampled, yet a wedged pool must show its oldest one growing older.
        probes.append(new Probe(null, now, 0, newestPosition));
      }
    }
  }

  /** The age of the oldest sampled task still queued. Takes no lock of ours. */
  double oldestMillis() {
    int length = queue.size();
    long departed = departures();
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
        // Our own queue counts every departure. From another, tasks may have been removed unseen.
        queuedBehind += ownQueue == null ? probe.weight : 0;
      }
    }
    Probe head = order == QueueOrder.FIFO && length > 0 ? onlyProbeOf(queue.peek(), current) : null;
    // Tasks removed from behind the head count as departures, so its position may seem long past.
    return (head == null ? oldest : Math.max(oldest, now - head.queuedNanos)) / 1e6;
  }

  @SuppressWarnings("ReferenceEquality") // A task's equals() is the host's code.
  private static @Nullable Probe onlyProbeOf(@Nullable Runnable task, Probe[] current) {
    Probe found = null;
    for (Probe probe : current) {
      if (task != null && probe.get() == task) {
        if (found != null) {
          return null;
        }
        found = probe;
      }
    }
    return found;
  }

  /** The largest length seen by a sample or a tick. */
  int largestLength() {
    noteLength(queue.size());
    return largestLength.get();
  }

  private void noteLength(int length) {
    int largest;
    do {
      largest = largestLength.get();
    } while (length > largest && !largestLength.compareAndSet(largest, length));
  }

  private long departures() {
    return ownQueue != null ? ownQueue.departures() : takes.get();
  }

  /** The queue has been seen empty, so the tasks of old probes left it by some other route. */
  private void dropVanished(long now) {
    for (Probe probe : probes.current()) {
      if (now - probe.queuedNanos > HAND_OVER_NANOS && !probe.wasTakenEarly()) {
        probes.remove(probe);
      }
    }
  }
}
