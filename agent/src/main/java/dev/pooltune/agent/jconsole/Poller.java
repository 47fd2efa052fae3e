package dev.pooltune.agent.jconsole;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Deadline;
import dev.pooltune.agent.client.PoolClient;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import javax.management.MBeanServerConnection;
import javax.swing.SwingUtilities;

/** Sends requests to the JVM in the background, in order, and answers on the event thread. */
final class Poller implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 10;
  private static final long SHORTEST_PAUSE_NANOS = SECONDS.toNanos(2);
  private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(10);

  /** Keeps a JVM with thousands of pools from spending its time on us. */
  private static final int PAUSE_PER_REQUEST_TIME = 10;

  private final Deadline deadline = new Deadline(TIMEOUT_SECONDS);
  private final PoolClient client;
  private final ScheduledThreadPoolExecutor background =
      new ScheduledThreadPoolExecutor(
          1, Deadline.daemonThreads("pooltune-poller"), new ThreadPoolExecutor.DiscardPolicy());

  interface Request<T> {
    T send(PoolClient client) throws ClientException;
  }

  Poller(Callable<MBeanServerConnection> connection) {
    client = new PoolClient(connection, deadline);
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
      T answer = request.send(client);
      SwingUtilities.invokeLater(() -> onAnswer.accept(answer));
    } catch (ClientException e) {
      SwingUtilities.invokeLater(() -> onFailure.accept(e));
    }
  }

  @Override
  public void close() {
    background.shutdownNow();
    deadline.close();
  }
}
