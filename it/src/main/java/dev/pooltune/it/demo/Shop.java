package dev.pooltune.it.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** An ordinary application, which knows nothing of pooltune. Both its pools fall behind. */
final class Shop implements AutoCloseable {
  static final int ORDERS_PER_SECOND = 40;

  private final ExecutorService mail = mail();
  private final ExecutorService payments = payments();
  private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();

  private static ExecutorService mail() {
    return Executors.newFixedThreadPool(4);
  }

  private static ExecutorService payments() {
    return Executors.newFixedThreadPool(8);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Orders arrive until the shop is closed.
  void open() {
    Mailer mailer = new Mailer();
    Ledger ledger = new Ledger();
    Runnable order =
        () -> {
          mail.submit(mailer::send);
          payments.submit(ledger::post);
        };
    customers.scheduleAtFixedRate(order, 0, 1000 / ORDERS_PER_SECOND, MILLISECONDS);
  }

  @Override
  public void close() {
    customers.shutdownNow();
    mail.shutdownNow();
    payments.shutdownNow();
  }
}
