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
  /** With this lead either way, the queue is seldom asked: it may walk its tasks to count them. */
  private static final int LEAD_TO_TRUST = 16;

  private static final int LARGEST_LEAD = 256;

  private final boolean canTellEntry;
  private final Arrivals arrivals;
  private final ArrivalSampler sampler;

  /** Of tasks that were seen to enter the queue over others, lately. A race loses a vote. */
  private int lead;

  Rejections(QueueOrder order, Arrivals arrivals, ArrivalSampler sampler) {
    this.canTellEntry =
        arrivals.mayMeasure && (order == QueueOrder.FIFO || order == QueueOrder.UNKNOWN);
    this.arrivals = arrivals;
    this.sampler = sampler;
  }

  /** Counts a rejected task. One that it picks must be passed to {@link #handling}. */
  public boolean picks() {
    return sampler.countdown.picks();
  }

  /** Called before the handler. What it returns must be passed to {@link #handled}. */
  public @Nullable Arrival handling(Runnable task, boolean customHandler) {
    int weight = sampler.weigh();
    boolean mayEnter = customHandler && canTellEntry && lead > -LEAD_TO_TRUST;
    return mayEnter ? arrivals.rejecting(task, weight, lead < LEAD_TO_TRUST) : null;
  }

  /** Called after the handler, which has {@code returned} or thrown. */
  public void handled(Arrival arrival, boolean returned) {
    long lastPosition = returned && arrival.measured ? arrivals.lastPosition() : arrival.position;
    boolean seenToEnter = returned && lastPosition >= arrival.position;
    if (!seenToEnter) {
      lead = Math.max(-LEAD_TO_TRUST, lead - 1);
    } else if (arrival.measured) {
      lead = Math.min(LARGEST_LEAD, Math.max(0, lead) + 1);
    }
    // A submitter that a take has woken can run before the worker counts that take.
    if (seenToEnter || (returned && lead >= LEAD_TO_TRUST)) {
      if (arrival.probe != null) {
        arrival.probe.enteredBy(lastPosition);
      }
    } else {
      arrivals.dropped(arrival);
    }
  }

  /** Called about once a second. A handler that has queued nothing gets one more try. */
  void tick(long now) {
    sampler.followRate(now);
    if (lead == -LEAD_TO_TRUST) {
      lead++;
    }
  }
}
