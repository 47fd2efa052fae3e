package dev.pooltune.core.stats;

import org.jspecify.annotations.Nullable;

/**
 * Times the tasks that the application's rejection handler queues after all, as one that calls
 * {@code put} does. In some pools that is nearly every task.
 *
 * <p>A rejected task is sampled like one that is offered. It is taken to have entered the queue if
 * the queue has had an arrival by the time that the handler returns. Another thread's task can pass
 * for it, so its probe is believed only until its position has gone by.
 */
public final class Rejections {
  /**
   * After so many, a long queue, which may walk its tasks to count them, is asked only now and
   * then.
   */
  private static final int ENTRIES_TO_TRUST = 16;

  private final boolean holdsTasksInLine;
  private final Arrivals arrivals;
  private final Probes probes;
  private final ArrivalSampler sampler;

  /** Plain: a race only delays the trust. */
  private int entriesInARow;

  Rejections(QueueOrder order, Arrivals arrivals, Probes probes, ArrivalSampler sampler) {
    this.holdsTasksInLine = order == QueueOrder.FIFO || order == QueueOrder.UNKNOWN;
    this.arrivals = arrivals;
    this.probes = probes;
    this.sampler = sampler;
  }

  /** Counts a rejected task. One that it picks must be passed to {@link #handling}. */
  public boolean picks() {
    return sampler.countdown.picks();
  }

  /** Called before the handler. What it returns must be passed to {@link #handled}. */
  public @Nullable Arrival handling(Runnable task, boolean customHandler) {
    int weight = sampler.weigh();
    Arrivals.Route route =
        entriesInARow < ENTRIES_TO_TRUST ? Arrivals.Route.HANDLER : Arrivals.Route.TRUSTED_HANDLER;
    return customHandler && holdsTasksInLine ? arrivals.trySample(task, weight, route) : null;
  }

  /** Called after the handler, which has {@code returned} or thrown. */
  public void handled(Arrival arrival, boolean returned) {
    // A handler that submits the task again leaves a second probe, and only one would be matched.
    Probe probe = arrival.probe;
    boolean candidate = returned && (probe == null || !probes.hasNewerForSameTask(probe));
    long lastPosition = candidate && arrival.measured ? arrivals.lastPosition() : arrival.position;
    if (!candidate || lastPosition < arrival.position) {
      entriesInARow = 0;
      arrivals.refused(arrival);
      return;
    }
    entriesInARow = Math.min(ENTRIES_TO_TRUST, entriesInARow + 1);
    if (probe != null) {
      probe.enteredBy(lastPosition);
    }
  }

  /** Called about once a second. */
  void followRate(long now) {
    sampler.followRate(now);
  }
}
