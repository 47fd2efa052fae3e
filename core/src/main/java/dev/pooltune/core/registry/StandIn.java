package dev.pooltune.core.registry;

import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.support.HostText;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Work that may start a pool's workers, done on a short-lived thread that stands in for the
 * application's submitter. A new thread inherits from the thread that makes it, so this one has the
 * submitter's traits and is itself made by the {@link Housekeeper}, which has nothing to pass on.
 */
abstract class StandIn implements Runnable {
  /** After this long the thread is interrupted: it need not be a daemon, and must not linger. */
  static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final ThreadTraits traits;
  private final CountDownLatch done = new CountDownLatch(1);
  private volatile @Nullable Throwable failure;
  private volatile @Nullable Thread thread;
  private volatile long startedNanos;
  private volatile boolean overdue;

  StandIn(ThreadTraits traits) {
    this.traits = traits;
  }

  abstract void work();

  /** Called once, also if the work failed or no thread could be started for it. */
  void ended(@Nullable Throwable thrown) {}

  @Override
  public final void run() {
    Throwable thrown = null;
    try {
      work();
    } catch (Throwable e) {
      thrown = e;
    }
    end(thrown);
  }

  /** Only the housekeeper's thread calls this. */
  final void start() {
    try {
      Thread started = traits.newThread(this, "pooltune-tuning");
      startedNanos = System.nanoTime();
      thread = started;
      started.start();
    } catch (Throwable e) {
      end(e);
    }
  }

  final void interruptIfOverdue(long nowNanos) {
    Thread running = thread;
    if (running != null && nowNanos - startedNanos > PATIENCE_NANOS) {
      overdue = true;
      running.interrupt();
    }
  }

  final boolean hasEnded() {
    return done.getCount() == 0;
  }

  /** Returns whether the work has ended within that time. */
  final boolean await(long nanos) throws InterruptedException {
    return done.await(nanos, TimeUnit.NANOSECONDS);
  }

  /** What went wrong with work that has ended, or null. */
  final @Nullable String failure() {
    if (overdue) {
      // Interrupted work may return as if it were done.
      return noAnswerIn(PATIENCE_NANOS);
    }
    Throwable thrown = failure;
    return thrown == null ? null : HostText.describe(thrown);
  }

  static String noAnswerIn(long nanos) {
    return "no answer in " + TimeUnit.NANOSECONDS.toSeconds(nanos) + " seconds";
  }

  private void end(@Nullable Throwable thrown) {
    failure = thrown;
    thread = null;
    try {
      ended(thrown);
    } catch (Throwable e) {
      failure = thrown == null ? e : thrown;
    } finally {
      done.countDown();
    }
  }
}
