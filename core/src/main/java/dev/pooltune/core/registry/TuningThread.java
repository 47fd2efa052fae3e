package dev.pooltune.core.registry;

import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.support.HostText;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs what may start a pool's workers. A new thread inherits from the thread that makes it, so the
 * work gets a short-lived thread with the traits of the application's submitter.
 */
final class TuningThread {
  /** After this long the thread is interrupted: it need not be a daemon, and must not linger. */
  private static final int PATIENCE_SECONDS = 10;

  private TuningThread() {}

  /**
   * Waits for the work, and returns its result.
   *
   * @throws IllegalStateException with what went wrong
   */
  static <T> T call(ThreadTraits submitter, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    boolean interrupted = false;
    try {
      submitter.newThread(task, "pooltune-tuning").start();
      while (true) {
        try {
          return task.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          // If we left now, nobody would end a thread that hangs.
          interrupted = true;
        }
      }
    } catch (TimeoutException e) {
      task.cancel(true);
      throw new IllegalStateException("no answer in " + PATIENCE_SECONDS + " seconds", e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(
          HostText.describe(e.getCause() == null ? e : e.getCause()), e);
    } catch (RuntimeException | Error noThread) {
      throw new IllegalStateException(HostText.describe(noThread), noThread);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
