package dev.pooltune.core.queue;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Consumers that wait for an element, and the rules that keep as few of them awake as the load
 * needs.
 *
 * <ul>
 *   <li>The newest sleeper is woken first: its caches are warm, and the others can time out.
 *   <li>One consumer spins before it sleeps, while elements have lately come soon enough for that.
 *   <li>A consumer that has caught up with a stream lets a batch gather.
 *   <li>Nobody joins consumers that drain the queue as fast as its lock allows.
 * </ul>
 */
final class WaitingConsumers<E> extends WaitingRoom<E> {
  /** Long enough for a submitter to be woken by its result and to submit again. */
  private static final long SPIN_NANOS = 40_000;

  /** After this much of a spin, the producer may be waiting for this very CPU. */
  private static final long YIELD_AFTER_NANOS = 1_000;

  private static final long LOOK_INTERVAL_NANOS = 64;

  /** A wait that a spin covers earns one credit, and a longer one costs this many. */
  private static final int LONG_WAIT_COST = 8;

  private static final int CREDIT_TO_SPIN = 2 * LONG_WAIT_COST;
  private static final int MOST_CREDIT = 4 * LONG_WAIT_COST;

  /**
   * A spinner that yields to an unrelated thread holds up its element for a whole time slice, where
   * a sleeper would have been let in at once. That costs a credit for each of these periods.
   */
  private static final long DESCHEDULED_NANOS_PER_CREDIT = 2_000;

  private static final long MOST_DEBT = 4_096;

  private static final long GATHER_NANOS = 2_000;
  private static final int AMPLE_BATCH = 128;

  /** At one departure in this time or less, a further consumer would only add contention. */
  private static final long SATURATED_NANOS = 128;

  private static final long OBSERVE_NANOS = 512;
  private static final long NAP_NANOS = 50_000;

  /** Whether a consumer is spinning. Like a chosen waiter, it looks again after clearing this. */
  private volatile boolean spinning;

  /** Whether a consumer has found work since one last ran out of it. */
  private volatile boolean draining;

  private volatile @Nullable Thread napper;

  /** Whether spinning has lately paid. Unguarded: a lost update is harmless. */
  private int spinCredit;

  WaitingConsumers(Fifo<E> fifo) {
    super(fifo);
  }

  @Override
  boolean needsWaiter() {
    return !spinning && !fifo.isEmpty();
  }

  /**
   * Keeps a consumer that outruns the producers from reading their cache line for each element.
   * Elements that come singly, or that take a while to process, are never held up.
   */
  void letBatchGather() {
    End<E> head = fifo.head;
    if (Pause.SPINNING_HELPS
        && fifo.seemsCaughtUp()
        && head.lastBatch > 1
        && head.lastBatch < AMPLE_BATCH) {
      long now = System.nanoTime();
      long pause = Math.max(0, Math.min(GATHER_NANOS, GATHER_NANOS - (now - head.caughtUpNanos)));
      head.caughtUpNanos = now + pause;
      Pause.spin(pause);
    }
  }

  /** Removes an element once there is one, or returns null after {@code nanos}. */
  @Nullable E awaitElement(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    boolean ranDry = fifo.isEmpty();
    E element = ranDry ? spin(start, nanos) : retryAfterCollision();
    if (element == null && ranDry) {
      stopDraining();
    }
    while (element == null) {
      long left = remaining(nanos, start);
      if (left <= 0) {
        return fifo.poll(/* patient= */ true);
      }
      Waiter waiter = newWaiter(left);
      if (waiter == null) {
        element = pollInterruptibly();
        continue;
      }
      try {
        if (sleep(waiter, /* atFront= */ true, left)) {
          recordWait(waiter.chosenNanos - start);
          if (Pause.SPINNING_HELPS) {
            napWhileSaturated(waiter, start, nanos);
          }
          element = pollInterruptibly();
        }
      } finally {
        waiter.gone = true;
        if (chosen == waiter) {
          chosen = null;
        }
        wakeIfReady();
      }
    }
    if (!draining) {
      draining = true;
    }
    return element;
  }

  /**
   * A napper counts on others to drain the queue, so it must not outlast them. It sets its flag and
   * then reads ours; we do the reverse.
   */
  private void stopDraining() {
    draining = false;
    Thread thread = napper;
    if (thread != null) {
      LockSupport.unpark(thread);
    }
  }

  private @Nullable E spin(long start, long nanos) {
    if (spinCredit < CREDIT_TO_SPIN || spinning) {
      return null;
    }
    if (!Pause.SPINNING_HELPS) {
      return nanos < SPIN_NANOS ? null : giveWayOnce(start);
    }
    long limit = Math.min(nanos, SPIN_NANOS);
    spinning = true;
    try {
      long waited = 0;
      for (long looks = limit / LOOK_INTERVAL_NANOS; looks > 0 && waited < limit; looks--) {
        if (waited < YIELD_AFTER_NANOS) {
          Pause.spin(LOOK_INTERVAL_NANOS);
        } else {
          Pause.giveWay();
        }
        boolean arrived = !fifo.isEmpty();
        waited = System.nanoTime() - start;
        if (arrived && waited < limit) {
          recordWait(waited);
          return fifo.poll(/* patient= */ false);
        }
      }
      if (waited > 10 * SPIN_NANOS) {
        spinCredit -= (int) Math.min(MOST_DEBT, waited / DESCHEDULED_NANOS_PER_CREDIT);
      }
      return null;
    } finally {
      spinning = false;
      wakeIfReady();
    }
  }

  /**
   * On one CPU, a consumer that sleeps is woken for the next element and may displace the producer
   * at once, for each element. Yielding instead lets the producer use up its turn.
   */
  private @Nullable E giveWayOnce(long start) {
    spinning = true;
    try {
      Pause.giveWay();
      long waited = System.nanoTime() - start;
      int arrived = fifo.size();
      if (waited > SPIN_NANOS * (arrived + 1L)) {
        spinCredit -= (int) Math.min(MOST_DEBT, waited / DESCHEDULED_NANOS_PER_CREDIT);
      }
      return Thread.currentThread().isInterrupted() ? null : fifo.poll(/* patient= */ false);
    } finally {
      spinning = false;
      wakeIfReady();
    }
  }

  private void recordWait(long nanos) {
    int credit = spinCredit;
    if (nanos > SPIN_NANOS) {
      if (credit > 0) {
        spinCredit = credit - LONG_WAIT_COST;
      }
    } else if (credit < MOST_CREDIT) {
      spinCredit = credit + 1;
    }
  }

  /** Returns null, which sends the caller to sleep, if the others do better without it. */
  private @Nullable E retryAfterCollision() {
    long departures = fifo.head.publishedCount();
    Pause.spin(OBSERVE_NANOS);
    return isSaturated(departures, OBSERVE_NANOS) ? null : fifo.poll(/* patient= */ false);
  }

  /** Stays chosen meanwhile, so that producers wake nobody else. */
  private void napWhileSaturated(Waiter waiter, long start, long nanos) {
    long departures = waiter.departuresWhenChosen;
    long since = waiter.chosenNanos;
    for (long now = System.nanoTime();
        isSaturated(departures, now - since) && remaining(nanos, start) > NAP_NANOS;
        now = System.nanoTime()) {
      departures = fifo.head.publishedCount();
      since = now;
      napper = Thread.currentThread();
      try {
        if (!draining) {
          return;
        }
        LockSupport.parkNanos(this, NAP_NANOS);
      } finally {
        napper = null;
      }
      if (Thread.currentThread().isInterrupted()) {
        return;
      }
    }
  }

  private boolean isSaturated(long earlierDepartures, long elapsedNanos) {
    return fifo.head.publishedCount() - earlierDepartures > elapsedNanos / SATURATED_NANOS;
  }

  private @Nullable E pollInterruptibly() throws InterruptedException {
    try {
      for (int attempt = 0; ; attempt++) {
        E element = fifo.poll(/* patient= */ false);
        if (element != null || fifo.isEmpty()) {
          return element;
        }
        fifo.head.backOff(attempt);
        checkInterrupt();
      }
    } finally {
      fifo.head.stopWaiting();
    }
  }
}
