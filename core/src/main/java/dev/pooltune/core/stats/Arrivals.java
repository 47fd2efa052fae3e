package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The submitters' half of timing waits: picks the tasks that get a probe. */
public final class Arrivals {
  /** Fewer than of run times, since the submitter pays for them. */
  private static final int SAMPLES_PER_SECOND = 500;

  /** Keeps a FIFO backlog's percentiles within a few percent. */
  private static final int PROBES_PER_BACKLOG = 64;

  /** Workers this fast get a probe only now and then, so that mostly there is none to look for. */
  private static final int RACING_STRIDE = 256;

  private static final long RACING_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final BlockingQueue<Runnable> queue;
  private final QueueOrder order;
  private final Probes probes;
  private final Departures departures;
  private final ClockAndDice clock;
  private final SamplingRate rate;

  /** Its stride tells how fast the workers are going. */
  private final SamplingRate runRate;

  private final Countdown untilSampled;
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

  Arrivals(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Probes probes,
      Departures departures,
      SamplingRate runRate,
      ClockAndDice clock) {
    this.queue = queue;
    this.order = order;
    this.probes = probes;
    this.departures = departures;
    this.runRate = runRate;
    this.clock = clock;
    this.lastProbeNanos = clock.now();
    this.rate = new SamplingRate(SAMPLES_PER_SECOND, clock);
    this.untilSampled = new Countdown(rate);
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
    long departed = departures.count();
    int length = order == QueueOrder.FIFO ? queue.size() : 0;
    synchronized (this) {
      if (order == QueueOrder.FIFO && length == 0) {
        probes.dropVanished(now);
      }
      boolean counting = order == QueueOrder.UNKNOWN && !probes.isEmpty();
      newestPosition = counting ? newestPosition + weight : departed + length + 1;
      arrivalsSinceProbe += weight;
      long backlog = newestPosition - departed;
      if (!isProbeDue(backlog, now)) {
        return new Arrival(weight, backlog, null);
      }
      Probe probe = new Probe(task, now, arrivalsSinceProbe, newestPosition);
      probe.repeated = order == QueueOrder.UNKNOWN && probes.isRepeated(task);
      arrivalsSinceProbe = 0;
      lastProbeNanos = now;
      probes.append(probe);
      return new Arrival(weight, backlog, probe);
    }
  }

  @GuardedBy("this")
  private boolean isProbeDue(long backlog, long now) {
    int stride = runRate.stride();
    // While a probe is out in a queue of unknown order, every task is compared with it.
    int rarity = order == QueueOrder.UNKNOWN ? Math.max(1, stride / RACING_STRIDE / 2) : 1;
    if (stride >= RACING_STRIDE && now - lastProbeNanos < RACING_PROBE_NANOS * rarity) {
      return false;
    }
    // Where tasks overtake each other, a probe says nothing of its neighbours' waits.
    if (order == QueueOrder.UNKNOWN && backlog <= Probes.MOST) {
      return true;
    }
    int wanted = order == QueueOrder.UNKNOWN ? Probes.MOST : PROBES_PER_BACKLOG;
    // The gap varies, so that it cannot fall in step with a pattern in the tasks.
    double gap = (0.5 + clock.randomFraction()) * backlog / wanted;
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

  /** Called about once a second. */
  void followRate(long now) {
    rate.relax(now);
    untilSampled.followRate();
  }

  /** Puts the count right with what a tick has found in the queue. */
  synchronized void lengthIs(int length, long departed, long now) {
    newestPosition = departed + length;
    noteLength(length);
    if (length == 0) {
      probes.dropVanished(now);
    } else if (probes.isEmpty()) {
      // No queued task was sampled, yet a wedged pool must show its oldest one growing older.
      probes.append(new Probe(null, now, 0, newestPosition));
    }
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
}
