package dev.pooltune.core.queue;

import java.util.concurrent.locks.LockSupport;

/** Short waits that nobody has to end. */
final class Pause {
  /** On one CPU, whatever a thread spins for cannot happen until it stops. */
  static final boolean SPINNING_HELPS = Runtime.getRuntime().availableProcessors() > 1;

  private static final int SPINS = 4;
  private static final int YIELDS = 2;
  private static final int SLEEP_DOUBLINGS = 7;
  private static final long FIRST_SPIN_NANOS = 250;
  private static final long FIRST_SLEEP_NANOS = 32_000;

  /** This many rounds of {@link #backOff} last longer than its longest sleep. */
  static final int ATTEMPTS_TO_OUTWAIT_A_SLEEP = SPINS + YIELDS + SLEEP_DOUBLINGS + 1;

  private Pause() {}

  /** Waits without touching shared memory. */
  static void spin(long nanos) {
    if (SPINNING_HELPS) {
      long start = System.nanoTime();
      // Counting the reads ends the wait under a coarse clock too.
      long readsLeft = nanos / 16;
      while (readsLeft > 0 && System.nanoTime() - start < nanos) {
        readsLeft--;
      }
    }
  }

  /** Lets a thread that waits for this CPU run. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler's answer.
  static void giveWay() {
    Thread.yield();
  }

  static boolean sleepsAt(int attempt) {
    return attempt >= SPINS + YIELDS;
  }

  /** Spins, then yields to a descheduled lock holder, then sleeps for up to 4 ms at a time. */
  static void backOff(int attempt) {
    if (attempt < SPINS) {
      spin(FIRST_SPIN_NANOS << attempt);
    } else if (!sleepsAt(attempt)) {
      giveWay();
    } else {
      // A pending interrupt would end every sleep at once.
      boolean interrupted = Thread.interrupted();
      LockSupport.parkNanos(
          FIRST_SLEEP_NANOS << Math.min(attempt - SPINS - YIELDS, SLEEP_DOUBLINGS));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
