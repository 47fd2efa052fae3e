package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The submitters' half of timing waits: picks the tasks that get a probe. */
public final class Arrivals {
  /** Keeps a FIFO backlog's percentiles within a few percent. */
  private static final int PROBES_PER_BACKLOG = 64;

  private static final int NOT_ASKED = -1;

  /** Some queues walk their tasks to count them. A shorter walk takes microseconds. */
  private static final int LONG_QUEUE = 2_000;

  private static final long AT_ONCE = Long.MIN_VALUE;

  static {
    // Initialized now, while the pool is being made, so that it cannot fail on a submitter's stack.
    Route unused = Route.OFFER;
  }

  private final BlockingQueue<Runnable> queue;
  private final QueueOrder order;
  private final Probes probes;
  private final Departures departures;
  private final ClockAndDice clock;
  private final ArrivalSampler offers;
  private final AtomicInteger largestLength = new AtomicInteger();

  /** Null unless the order is unknown. */
  private final @Nullable RecentTasks recentTasks;

  @GuardedBy("this")
  private int arrivalsSinceProbe;

  /** The {@link #newestPosition} from which a count is no longer trusted. */
  @GuardedBy("this")
  private long recountAtPosition;

  /** The position of the newest arrival, by counting, for a queue whose size is dear to ask. */
  @GuardedBy("this")
  private long newestPosition;

  /** How a task is on its way into the queue. */
  enum Route {
    OFFER,
    HANDLER,
    /** A rejection handler that has queued every task lately. */
    TRUSTED_HANDLER
  }

  Arrivals(
      BlockingQueue<Runnable> queue,
      QueueOrder order,
      Probes probes,
      Departures departures,
      ArrivalSampler offers,
      ClockAndDice clock) {
    this.queue = queue;
    this.order = order;
    this.probes = probes;
    this.departures = departures;
    this.offers = offers;
    this.clock = clock;
    this.recentTasks = order == QueueOrder.UNKNOWN ? new RecentTasks() : null;
  }

  /** Counts the tasks that are offered. One that it picks must be passed to {@link #arriving}. */
  public Countdown untilSampled() {
    return offers.countdown;
  }

  /** Called before the offer, because a worker may have the task before the offer returns. */
  public @Nullable Arrival arriving(Runnable task) {
    int weight = offers.weigh();
    return order == QueueOrder.DELAYED ? null : trySample(task, weight, Route.OFFER);
  }

  @Nullable Arrival trySample(Runnable task, int weight, Route route) {
    try {
      return weight == 0 ? null : sample(task, weight, route);
    } catch (Throwable hostFaultOrNoRoom) {
      // The JDK would not have asked for the queue's size, so a failure must change nothing.
      return null;
    }
  }

  private Arrival sample(Runnable task, int weight, Route route) {
    long now = clock.now();
    int hash = recentTasks == null ? 0 : System.identityHashCode(task);
    boolean reused = recentTasks != null && (recentTasks.repeats(hash) || probes.includes(task));
    boolean needsPosition = route != Route.OFFER || (reused && weight > 1);
    boolean asks =
        order == QueueOrder.FIFO || route == Route.HANDLER || (needsPosition && isCountStale());
    // Departures are read before the size, so a race makes the position early, never late.
    long departed = departures.count();
    int length = asks ? queue.size() : NOT_ASKED;
    synchronized (this) {
      if (length != NOT_ASKED) {
        newestPosition = departed + length + 1;
        // A long queue is asked again when as many tasks have arrived as it holds.
        recountAtPosition = length < LONG_QUEUE ? AT_ONCE : newestPosition + length;
      } else if (order == QueueOrder.UNKNOWN && !probes.isEmpty()) {
        newestPosition += weight;
      } else {
        newestPosition = departed + 1;
      }
      if (length == 0) {
        probes.dropVanished(now);
      }
      arrivalsSinceProbe += weight;
      long backlog = newestPosition - departed;
      if (!isProbeDue(backlog)) {
        return new Arrival(weight, newestPosition, backlog, asks, null);
      }
      Probe probe = new Probe(task, now, arrivalsSinceProbe, newestPosition, hash, reused);
      probe.rejected = route != Route.OFFER;
      arrivalsSinceProbe = 0;
      probes.append(probe);
      return new Arrival(weight, newestPosition, backlog, asks, probe);
    }
  }

  /** Refused tasks and racing submitters make a sampled count drift. */
  private synchronized boolean isCountStale() {
    return probes.isEmpty() || newestPosition >= recountAtPosition;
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
    // A length found by counting is exact only while every arrival is counted.
    if (arrival.measured || (order == QueueOrder.UNKNOWN && arrival.weight == 1)) {
      noteLength(arrival.lengthIfQueued);
    }
  }

  /** The newest task's position, or more; or 0 if the queue cannot tell. */
  long lastPosition() {
    try {
      // The size is read first, so that a task that leaves meanwhile is not missed.
      return queue.size() + departures.count();
    } catch (Throwable hostFaultOrNoRoom) {
      // The JDK would not have made this call, so its failure must change nothing.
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
      // The task must still reach a worker or the handler. A tick drops the probe.
    }
    arrivalsSinceProbe = Math.max(0, arrivalsSinceProbe - arrival.weight);
  }

  /** Called about once a second. */
  void followRate(long now) {
    offers.followRate(now);
  }

  /** Puts the count right with what a tick has found in the queue. */
  synchronized void lengthIs(int length, long departed, long now) {
    newestPosition = departed + length;
    // The weight of the next sample includes tasks that are counted here.
    recountAtPosition = AT_ONCE;
    noteLength(length);
    if (length == 0) {
      probes.dropVanished(now);
    } else if (probes.isEmpty()) {
      // No queued task was sampled, yet a wedged pool must show its oldest one growing older.
      probes.append(Probe.withoutTask(now, newestPosition));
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
