package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The submitters' half of timing waits: finds a sampled task's position, and leaves a probe. */
public final class Arrivals {
  /** Keeps a FIFO backlog's percentiles within a few percent. */
  private static final int PROBES_PER_BACKLOG = 64;

  /** Some queues walk their tasks to count them. A shorter walk takes microseconds. */
  private static final int LONG_QUEUE = 2_000;

  static {
    // Loaded now, or other agents' transformers would run while a submitter holds our monitors.
    Class<?>[] unused = {Arrival.class, Probe.class, HashFilter.class};
  }

  private final BlockingQueue<Runnable> queue;
  private final QueueOrder order;
  private final Probes probes;
  private final Departures departures;
  private final Pace pace;
  private final ClockAndDice clock;
  private final ArrivalSampler offers;
  private final AtomicInteger largestLength = new AtomicInteger();

  /** A submitter never runs the host's own {@code size()}, which the JDK's pool would not call. */
  final boolean mayMeasure;

  /** Null unless the order is unknown. */
  private final @Nullable Copies copies;

  @GuardedBy("this")
  private int arrivalsSinceProbe;

  /** The position of the newest arrival, by counting, for a queue whose size is dear to ask. */
  @GuardedBy("this")
  private long newestPosition;

  /** The {@link #newestPosition} from which a count is no longer trusted. */
  @GuardedBy("this")
  private long recountAtPosition;

  /**
   * Rejected tasks that were sampled since the last tick and not taken back. They may never have
   * entered, so the count is in doubt. Written under this object's monitor.
   */
  private volatile int rejectionsCounted;

  Arrivals(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Probes probes,
      Departures departures,
      Pace pace,
      ClockAndDice clock) {
    this.queue = queue;
    this.order = order;
    this.probes = probes;
    this.departures = departures;
    this.pace = pace;
    this.offers = new ArrivalSampler(order, pace, clock);
    this.clock = clock;
    this.mayMeasure = QueueOrder.areJdkMethods(queue, "size");
    this.copies = order == QueueOrder.UNKNOWN ? new Copies(queue, probes) : null;
  }

  /** Counts the tasks that are offered. One that it picks must be passed to {@link #arriving}. */
  public Countdown untilSampled() {
    return offers.countdown;
  }

  /** Called before the offer, because a worker may have the task before the offer returns. */
  public @Nullable Arrival arriving(Runnable task) {
    int weight = offers.weigh();
    return order == QueueOrder.DELAYED
        ? null
        : trySample(task, weight, /* rejected= */ false, /* mustMeasure= */ false);
  }

  /** Like {@link #arriving}, for a task that goes to a rejection handler. */
  @Nullable Arrival rejecting(Runnable task, int weight, boolean mustMeasure) {
    return trySample(task, weight, /* rejected= */ true, mustMeasure);
  }

  private @Nullable Arrival trySample(
      Runnable task, int weight, boolean rejected, boolean mustMeasure) {
    try {
      return weight == 0 ? null : sample(task, weight, rejected, mustMeasure);
    } catch (StackOverflowError overflow) {
      // It can leave the queue's lock held, as it can in an offer, so the caller must hear of it.
      throw overflow;
    } catch (RuntimeException | VirtualMachineError | LinkageError cannotMeasure) {
      return null;
    }
  }

  private @Nullable Arrival sample(
      Runnable task, int weight, boolean rejected, boolean mustMeasure) {
    int hash = copies == null ? 0 : System.identityHashCode(task);
    boolean hasCopies = copies != null && copies.mayBeAhead(task, hash, weight);
    if (!mayMeasure && !canPlaceByCounting(hasCopies)) {
      return null;
    }
    boolean needsPosition = rejected || rejectionsCounted > 0 || (hasCopies && weight > 1);
    boolean measured =
        mustMeasure || order == QueueOrder.FIFO || (mayMeasure && needsPosition && isCountStale());
    // Departures are read before the size, so a race makes the position early, never late.
    long departed = departures.count();
    int length = measured ? queue.size() : 0;
    synchronized (this) {
      if (measured) {
        recount(length, departed);
      } else {
        boolean counting = order == QueueOrder.UNKNOWN && probes.areTakesCounted();
        newestPosition = Math.max(departed + 1, counting ? newestPosition + weight : 0);
      }
      rejectionsCounted += rejected ? 1 : 0;
      arrivalsSinceProbe += weight;
      long backlog = newestPosition - departed;
      Probe probe =
          isProbeDue(backlog)
              ? new Probe(
                  task, clock.now(), arrivalsSinceProbe, newestPosition, hash, hasCopies, rejected)
              : null;
      // Made first, since nobody could take back a probe without it.
      Arrival arrival = new Arrival(weight, newestPosition, backlog, measured, probe);
      if (probe != null) {
        probes.append(probe);
        arrivalsSinceProbe = 0;
      }
      return arrival;
    }
  }

  /** Only an unbroken count can tell a copy's turn, and racing workers cannot afford one. */
  private boolean canPlaceByCounting(boolean hasCopies) {
    boolean racing = pace.isRacing();
    if (racing || hasCopies) {
      probes.countTakesWithoutProbes(!racing);
    }
    return !(racing && hasCopies);
  }

  /** Refused tasks and racing submitters make a sampled count drift. */
  private synchronized boolean isCountStale() {
    return probes.isEmpty() || newestPosition >= recountAtPosition;
  }

  @GuardedBy("this")
  private void recount(int lengthAhead, long departed) {
    newestPosition = departed + lengthAhead + 1;
    // A long queue is asked again when as many tasks have arrived as it holds.
    recountAtPosition = newestPosition + (lengthAhead < LONG_QUEUE ? -1 : lengthAhead);
    if (lengthAhead == 0 && !probes.isEmpty()) {
      probes.dropVanished(clock.now());
    }
  }

  @GuardedBy("this")
  private boolean isProbeDue(long backlog) {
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
    if (arrival.probe != null) {
      // The submitter may have waited long for the queue's lock, while others went ahead.
      arrival.probe.enteredBy(order == QueueOrder.FIFO ? lastPosition() : arrival.position);
    }
    if (arrival.measured) {
      // A task may have left to make room for this one, which would otherwise have been refused.
      noteLength(Math.max(1, arrival.lengthIfQueued - 1));
    } else if (order == QueueOrder.UNKNOWN && arrival.weight == 1 && rejectionsCounted == 0) {
      // A length found by counting is exact only while every arrival is counted.
      noteLength(arrival.lengthIfQueued);
    }
  }

  /** The newest task's position, or more; or 0 if the queue cannot tell. */
  long lastPosition() {
    try {
      // The size is read first, so that a task that leaves meanwhile is not missed.
      int length = queue.size();
      noteLength(length);
      return length + departures.count();
    } catch (VirtualMachineError noRoomToMeasure) {
      // No overflow is likely here, since the same call has just been made from deeper down.
      return 0;
    }
  }

  /** Takes back an arrival that the queue refused. */
  public synchronized void refused(Arrival arrival) {
    newestPosition -= arrival.measured ? 1 : arrival.weight;
    try {
      if (arrival.probe != null && probes.remove(arrival.probe)) {
        arrivalsSinceProbe += arrival.probe.weight;
      }
    } catch (VirtualMachineError noRoomToMeasure) {
      // The task must still reach a worker or the handler. The probe goes when it is collected.
    }
    arrivalsSinceProbe = Math.max(0, arrivalsSinceProbe - arrival.weight);
  }

  /** Takes back a rejected task that the handler did not queue. */
  synchronized void dropped(Arrival arrival) {
    rejectionsCounted = Math.max(0, rejectionsCounted - 1);
    refused(arrival);
  }

  /** Called about once a second. */
  synchronized void followRate(long now) {
    offers.followRate(now);
    if (probes.isEmpty()) {
      // The end of a long batch must not lend its weight to a task that comes much later.
      arrivalsSinceProbe = 0;
    }
  }

  /** Puts the count right with what a tick has found in the queue. */
  synchronized void lengthIs(int length, long departed, long now) {
    newestPosition = departed + length - offers.unsampled();
    rejectionsCounted = 0;
    noteLength(length);
    if (length == 0) {
      probes.dropVanished(now);
    } else if (probes.isEmpty()) {
      // No queued task was sampled, yet a wedged pool must show its oldest one growing older.
      probes.append(Probe.withoutTask(now, departed + length));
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
