package dev.pooltune.core.queue;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps threads from colliding on one of the JDK's queues, by letting them use it in long runs.
 *
 * <p>A thread that finds the JDK's lock held sleeps, and the holder must wake it, only to collide
 * with it again: a system call for every few elements. Here the holder wakes nobody. Those who find
 * the queue in use form a line, whose first naps and looks again. A short queue would fill during a
 * nap, so there they only step back for a moment.
 *
 * <p>It guards nothing, since the queue is thread-safe without it. So two threads may pass at once,
 * and everyone goes ahead after a while, whatever has become of the others.
 */
public abstract class Turnstile extends Padding {
  /** On one CPU, a thread can collide only with one that was descheduled. */
  public static final boolean HELPS = Pause.SPINNING_HELPS;

  /** A producer adds some thousands of elements during a consumer's naps. */
  private static final int LEAST_CAPACITY_TO_NAP = 16_384;

  private static final long STEP_BACK_NANOS = 500;

  /** Longer than one use of the queue, so that a chance meeting costs no nap. */
  private static final long SPIN_NANOS = 128;

  /** Linux rounds it up to about 50 µs. */
  private static final long NAP_NANOS = 1_000;

  private static final int MOST_NAPS = 16;

  /**
   * The first in line may be a virtual thread that has no carrier to wake on. Dozens of threads
   * take tens of milliseconds to pass, and would collide again if they gave up sooner.
   */
  private static final long MOST_MILLIS_IN_LINE = 200;

  static {
    // Linked now, since the first wait may come on a full heap.
    Rarely.load();
    LockSupport.unpark(null);
  }

  final ReentrantLock line = new ReentrantLock();
  private final int capacity;

  // Hints, and so plain: a stale value costs a collision or some naps, where an atomic update
  // would cost each task a tenth of its time. None is written while the turnstile is off.
  private boolean on;
  private boolean mayNap;
  private boolean taken;

  private Turnstile(int capacity) {
    this.capacity = capacity;
  }

  public static Turnstile before(BlockingQueue<?> queue) {
    return new Padded(queue.remainingCapacity());
  }

  /**
   * While it is off, as it is at first, everyone walks through.
   *
   * @param limit the length at which the queue counts as full, if that is below its capacity
   */
  public final void set(boolean wanted, int limit) {
    boolean roomy = Math.min(capacity, limit) >= LEAST_CAPACITY_TO_NAP;
    if (on != wanted || mayNap != roomy) {
      on = wanted;
      mayNap = roomy;
    }
  }

  /** The caller uses the queue without waiting in it, and then calls {@link #leave}. */
  public final void enter() {
    if (on) {
      if (taken) {
        Rarely.awaitTurn(this);
      }
      taken = true;
    }
  }

  public final void leave() {
    if (taken) {
      taken = false;
    }
  }

  private void awaitTurn() {
    Pause.spin(mayNap ? SPIN_NANOS : STEP_BACK_NANOS);
    if (taken && mayNap) {
      waitInLine();
    } else if (taken) {
      // The holder may have been displaced by a thread that it woke, such as this one.
      Pause.giveWay();
    }
  }

  private void waitInLine() {
    if (Thread.currentThread().isInterrupted()) {
      return;
    }
    try {
      if (line.tryLock(MOST_MILLIS_IN_LINE, TimeUnit.MILLISECONDS)) {
        try {
          napWhileTaken();
        } finally {
          line.unlock();
        }
      }
    } catch (InterruptedException wantedElsewhere) {
      Thread.currentThread().interrupt();
    } catch (OutOfMemoryError noRoomInLine) {
      // The queue itself may need none.
    }
    // A wait may have used up a permit that the host had given this thread. A spare one is legal.
    LockSupport.unpark(Thread.currentThread());
  }

  private void napWhileTaken() {
    for (int naps = 0; taken && naps < MOST_NAPS; naps++) {
      LockSupport.parkNanos(this, NAP_NANOS);
    }
  }

  @SuppressWarnings("unused")
  private static final class Padded extends Turnstile {
    private long after1, after2, after3, after4, after5, after6, after7;

    Padded(int capacity) {
      super(capacity);
    }
  }

  @SuppressWarnings("serial")
  private abstract static class Rarely extends OutOfLine {
    static void load() {}

    static void awaitTurn(Turnstile turnstile) {
      turnstile.awaitTurn();
    }
  }
}
