package dev.pooltune.agent.ui;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Deadline;
import dev.pooltune.agent.client.PoolClient;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import javax.management.MBeanServerConnection;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** Sends requests to the JVM in the background, in order, and answers on the event thread. */
final class Poller implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 10;
  private static final long SHORTEST_PAUSE_NANOS = SECONDS.toNanos(2);
  private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(10);

  /** Keeps a JVM with thousands of pools from spending its time on us. */
  private static final int PAUSE_PER_REQUEST_TIME = 10;

  private final Source source;
  private final ScheduledThreadPoolExecutor background =
      new ScheduledThreadPoolExecutor(
          1, Deadline.daemonThreads("pooltune-poller"), new ThreadPoolExecutor.DiscardPolicy());

  private volatile Deadline deadline = new Deadline(TIMEOUT_SECONDS);

  /** The connection that the deadline's thread serves. Only the background thread uses this. */
  private @Nullable MBeanServerConnection connection;

  /** Gives JConsole's connection of the moment, without blocking. */
  interface Source {
    MBeanServerConnection connection() throws ClientException;
  }

  interface Request<T> {
    T send(PoolClient client) throws ClientException;
  }

  Poller(Source source) {
    this.source = source;
  }

  <T> void send(Request<T> request, Consumer<T> onAnswer, Consumer<ClientException> onFailure) {
    background.execute(() -> exchange(request, onAnswer, onFailure));
  }

  /** Sends the request now, and again after each answer or failure, until this is closed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Each failure goes to onFailure.
  <T> void repeat(Request<T> request, Consumer<T> onAnswer, Consumer<ClientException> onFailure) {
    background.execute(
        () -> {
          long start = System.nanoTime();
          exchange(request, onAnswer, onFailure);
          long pause = (System.nanoTime() - start) * PAUSE_PER_REQUEST_TIME;
          background.schedule(
              () -> repeat(request, onAnswer, onFailure),
              Math.min(LONGEST_PAUSE_NANOS, Math.max(SHORTEST_PAUSE_NANOS, pause)),
              NANOSECONDS);
        });
  }

  /** Runs work that is too slow for the event thread. */
  void prepare(Runnable work) {
    background.execute(work);
  }

  private <T> void exchange(
      Request<T> request, Consumer<T> onAnswer, Consumer<ClientException> onFailure) {
    try {
      T answer = request.send(client());
      SwingUtilities.invokeLater(() -> onAnswer.accept(answer));
    } catch (ClientException e) {
      SwingUtilities.invokeLater(() -> onFailure.accept(e));
    }
  }

  /** After a reconnect, nothing waits behind a call that hangs on the old connection. */
  private PoolClient client() throws ClientException {
    MBeanServerConnection latest = source.connection();
    if (!latest.equals(connection)) {
      connection = latest;
      deadline.close();
      deadline = new Deadline(TIMEOUT_SECONDS);
    }
    return new PoolClient(latest, deadline);
  }

  @Override
  public void close() {
    background.shutdownNow();
    deadline.close();
  }
}
