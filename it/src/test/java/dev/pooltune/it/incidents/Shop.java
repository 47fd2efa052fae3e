package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Futures.getUnchecked;
import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;

/** The tasks of the scenarios, under the names by which a diagnosis must know them. */
@SuppressWarnings("DoNotCallSuggester") // Some tasks always fail, on purpose.
final class Shop {
  private Shop() {}

  /** Blocks, and shares nothing with other tasks. */
  record Mailer(int millis) {
    void send() {
      sleepUninterruptibly(millis, MILLISECONDS);
    }

    Void bounce() throws IOException {
      throw new IOException("mailbox is full");
    }
  }

  record Reports(int millis) {
    void renderPdf() {
      sleepUninterruptibly(millis, MILLISECONDS);
    }

    void failToRender() {
      throw new IllegalStateException("no such template");
    }
  }

  /** Keeps a CPU busy. */
  record Thumbnails(int millis) {
    void scale() {
      long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
      while (System.nanoTime() < end) {
        Thread.onSpinWait();
      }
    }
  }

  /** One at a time, by its monitor. */
  record Ledger(int millis) {
    synchronized void post() {
      sleepUninterruptibly(millis, MILLISECONDS);
    }

    void transferTo(Ledger other, CountDownLatch bothBegun) {
      synchronized (this) {
        bothBegun.countDown();
        awaitUninterruptibly(bothBegun);
        other.post();
      }
    }
  }

  /** Holds a lock while it does something else. */
  record Inventory(Lock lock, Runnable whileLocked) {
    void reserve() {
      lock.lock();
      try {
        whileLocked.run();
      } finally {
        lock.unlock();
      }
    }
  }

  /** A few at a time. */
  record Payments(Semaphore permits, int millis) {
    Payments(int permits, int millis) {
      this(new Semaphore(permits, true), millis);
    }

    void charge() {
      permits.acquireUninterruptibly();
      sleepUninterruptibly(millis, MILLISECONDS);
      permits.release();
    }
  }

  /** Hands its work to a pool, and waits for it. */
  record Checkout(ExecutorService pool, Runnable step) {
    void complete() {
      getUnchecked(pool.submit(step));
    }
  }
}
