package dev.pooltune.core.stats;

import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Tells the age of a queue's oldest task from the probes that are out. */
final class OldestTask {
  private final BlockingQueue<Runnable> queue;
  private final boolean fifo;
  private final Probes probes;
  private final Departures departures;

  /** Found by our thread, so that a reader never waits for a lock that the tick does not take. */
  private volatile @Nullable Probe headAtLastTick;

  OldestTask(
      BlockingQueue<Runnable> queue, QueueOrder order, Probes probes, Departures departures) {
    this.queue = queue;
    this.fifo = order == QueueOrder.FIFO;
    this.probes = probes;
    this.departures = departures;
  }

  void tick(int length) {
    headAtLastTick = fifo && length > 0 ? onlyProbeOf(queue.peek()) : null;
  }

  /** The age of the oldest sampled task still queued. Takes no lock of ours. */
  double ageMillis(long now) {
    int length = queue.size();
    if (length == 0) {
      return 0;
    }
    long departed = departures.count();
    long oldest = 0;
    long queuedBehind = 0;
    Probe[] current = probes.current();
    for (int index = current.length - 1; index >= 0; index--) {
      Probe probe = current[index];
      boolean positionHasPassed = departed >= probe.position;
      if (fifo && (positionHasPassed || queuedBehind >= length)) {
        break;
      }
      if (!probe.wasTakenEarly() && !(probe.rejected && positionHasPassed)) {
        oldest = now - probe.queuedNanos;
        queuedBehind += departures.isExact() || probe.rejected ? 0 : probe.weight;
      }
    }
    Probe head = headAtLastTick;
    // Tasks removed from behind the head count as departures, so its position may seem long past.
    if (head != null && !head.wasTakenEarly() && Arrays.asList(current).contains(head)) {
      oldest = Math.max(oldest, now - head.queuedNanos);
    }
    return Math.max(0, oldest) / 1e6;
  }

  private @Nullable Probe onlyProbeOf(@Nullable Runnable task) {
    Probe found = null;
    for (Probe probe : probes.current()) {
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
