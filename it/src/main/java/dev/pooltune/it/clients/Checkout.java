package dev.pooltune.it.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An application with two idle pools. After an empty line on standard input both fall behind:
 * {@code front} waits for {@code stock}, whose tasks take turns at a lock and now and then throw.
 */
public final class Checkout {
  private final ExecutorService front = front();
  private final ExecutorService stock = stock();
  private int reservations;

  private Checkout() {}

  @SuppressWarnings("FutureReturnValueIgnored") // The failures are for pooltune to find.
  public static void main(String[] arguments) throws IOException {
    Checkout checkout = new Checkout();
    System.out.println("ready");
    if (System.in.read() >= 0) {
      Executors.newSingleThreadScheduledExecutor()
          .scheduleAtFixedRate(
              () -> checkout.front.submit(checkout::complete), 0, 25, MILLISECONDS);
      System.in.read();
    }
    System.exit(0);
  }

  private static ExecutorService front() {
    return Executors.newFixedThreadPool(24);
  }

  private static ExecutorService stock() {
    return Executors.newFixedThreadPool(6);
  }

  private int complete() throws InterruptedException, ExecutionException {
    return stock.submit(this::reserve).get();
  }

  private synchronized int reserve() throws InterruptedException {
    Thread.sleep(100);
    if (++reservations % 10 == 0) {
      throw new IllegalStateException(
          Shop.ODD_NAME + new String(new char[5000]).replace('\0', 'x'));
    }
    return reservations;
  }
}
