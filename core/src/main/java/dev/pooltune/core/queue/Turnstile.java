package dev.pooltune.core.queue;

import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps threads from colliding on one of the JDK's queues, by letting them use it in long runs.
 *
 * <p>A thread that finds the JDK's lock held sleeps, and the holder must wake it, only to collide
 * with it again: a system call for every few elements. Here the holder wakes nobody. Those who find
 * the queue in use form a line, whose first naps and looks again.
 *
 * <p>It guards nothing, since the queue is thread-safe without it. So two threads may pass at once,
 * and the first in line goes ahead after a few naps, whatever has become of the holder.
 */
public abstract class Turnstile extends Padding {
  /** A producer's run adds some thousands of elements, which must not fill the queue. */
  private static final int LEAST_CAPACITY = 16_384;

  /** Longer than one use of the queue, so that a chance meeting costs no nap. */
  private static final long SPIN_NANOS = 128;

  /** Linux rounds it up to about 50 µs. */
  private static final long NAP_NANOS = 1_000;

  private static final int MOST_NAPS = 16;

  static {
    Rarely.load();
  }

  private final ReentrantLock line = new ReentrantLock();

  /**
   * A hint, and so plain: a stale value costs a collision or some naps, where an atomic update
   * would cost each task a tenth of its time.
   */
  private boolean taken;

  private Turnstile() {}

  public static Turnstile create() {
    return new Padded();
  }

  /** Whether one is of use before a queue of this capacity. On one CPU, threads rarely collide. */
  public static boolean suits(int capacity) {
    return Pause.SPINNING_HELPS && capacity >= LEAST_CAPACITY;
  }

  /** The caller uses the queue without waiting in it, and then calls {@link #leave}. */
  public final void enter() {
    if (taken) {
      Rarely.awaitTurn(this);
    }
    taken = true;
  }

  public final void leave() {
    taken = false;
  }

  private void awaitTurn() {
    Pause.spin(SPIN_NANOS);
    if (!taken) {
      return;
    }
    line.lock();
    try {
      for (int naps = 0; taken && naps < MOST_NAPS; naps++) {
        LockSupport.parkNanos(this, NAP_NANOS);
      }
    } finally {
      line.unlock();
    }
  }

  @SuppressWarnings("unused")
  private static final class Padded extends Turnstile {
    private long after1, after2, after3, after4, after5, after6, after7;
  }

  @SuppressWarnings("serial")
  private abstract static class Rarely extends OutOfLine {
    static void load() {}

    static void awaitTurn(Turnstile turnstile) {
      turnstile.awaitTurn();
    }
  }
}
