package dev.pooltune.agent.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Bounds the wait for calls to another JVM. Neither RMI nor the attach API has a time limit that
 * covers every step, and neither can be interrupted, so the calls run on a thread of their own.
 *
 * <p>It is a single thread: a frozen target holds up one call, and those behind it expire without
 * ever being sent.
 */
public final class Deadline implements AutoCloseable {
  private final int seconds;
  private final ExecutorService caller =
      Executors.newSingleThreadExecutor(daemonThreads("pooltune-client"));
  private volatile boolean overdue;

  public Deadline(int seconds) {
    this.seconds = seconds;
  }

  /** Makes threads that do not keep the client's JVM alive while they wait for a target. */
  public static ThreadFactory daemonThreads(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs the call. {@code explain} words a failure that is not yet a {@link ClientException}. */
  <T> T call(Callable<T> call, Function<Throwable, ClientException> explain)
      throws ClientException {
    Future<T> answer = caller.submit(call);
    try {
      T result = answer.get(seconds, SECONDS);
      overdue = false;
      return result;
    } catch (TimeoutException e) {
      overdue = true;
      throw explain.apply(new TimeoutException("no answer within " + seconds + " s"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClientException("Interrupted.", e);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw cause instanceof ClientException ? (ClientException) cause : explain.apply(cause);
    } finally {
      answer.cancel(false);
    }
  }

  /** Whether a call has timed out, and none has succeeded since. */
  boolean isOverdue() {
    return overdue;
  }

  @Override
  public void close() {
    caller.shutdownNow();
  }
}
