package dev.pooltune.it.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** An ordinary application, which knows nothing of pooltune. Its pool is too small for its load. */
final class MailService implements AutoCloseable {
  static final int THREADS = 4;
  static final int MAILS_PER_SECOND = 40;
  static final int MILLIS_PER_MAIL = 200;

  private final ExecutorService senders = start();
  private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();

  private static ExecutorService start() {
    return Executors.newFixedThreadPool(THREADS);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Mail arrives until the service is closed.
  void acceptMail() {
    customers.scheduleAtFixedRate(
        () -> senders.execute(MailService::send), 0, 1000 / MAILS_PER_SECOND, MILLISECONDS);
  }

  private static void send() {
    try {
      Thread.sleep(MILLIS_PER_MAIL);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    customers.shutdownNow();
    senders.shutdownNow();
  }
}
