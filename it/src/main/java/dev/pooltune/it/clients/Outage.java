package dev.pooltune.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Formattable;
import java.util.Formatter;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/**
 * A host whose pool {@code orders} falls behind. A line {@code stop} on standard input shuts that
 * down. Its arguments: how many more pools do a little work, and optionally {@code blocked}, with
 * which nothing can be written to standard error until then.
 */
public final class Outage {
  /** The name of a pool that fails, and the message of its failures. */
  public static final String MARKUP = "</script><img src=x onerror=alert(1)><!--";

  private static final List<ExecutorService> POOLS = new ArrayList<>();

  private Outage() {}

  @SuppressWarnings("FutureReturnValueIgnored") // The load goes on until it is shut down.
  public static void main(String[] arguments) throws Exception {
    for (int tenant = 0; tenant < Integer.parseInt(arguments[0]); tenant++) {
      ExecutorService pool = Executors.newFixedThreadPool(1, new Named("tenant" + tenant + "jobs"));
      POOLS.add(pool);
      pool.execute(() -> {});
    }
    ExecutorService orders = Executors.newFixedThreadPool(2, new Named("orders"));
    ExecutorService failing = Executors.newFixedThreadPool(1, new Named(MARKUP));
    ScheduledExecutorService customers =
        Executors.newScheduledThreadPool(1, new Named("customers"));
    customers.scheduleAtFixedRate(
        () -> {
          orders.execute(Outage::chargeCard);
          failing.submit(Outage::fail);
        },
        0,
        25,
        MILLISECONDS);

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println("ready");
    if (arguments.length > 1) {
      System.err.printf("%s", new Blocker(in));
    } else {
      in.readLine();
    }
    customers.shutdownNow();
    orders.shutdownNow();
    System.out.println("stopped " + orders.awaitTermination(60, SECONDS));
    in.readLine();
  }

  private static void chargeCard() {
    try {
      Thread.sleep(100);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void fail() {
    throw new IllegalStateException(MARKUP);
  }

  /** A stream holds its lock while it formats, as it does while it writes to a full pipe. */
  private static final class Blocker implements Formattable {
    private final BufferedReader in;

    Blocker(BufferedReader in) {
      this.in = in;
    }

    @Override
    public void formatTo(Formatter formatter, int flags, int width, int precision) {
      in.lines().findFirst().ifPresent(System.out::println);
    }
  }

  private static final class Named implements ThreadFactory {
    private final String namePrefix;

    Named(String name) {
      namePrefix = name + "-";
    }

    @Override
    public Thread newThread(Runnable worker) {
      Thread thread = new Thread(worker, namePrefix + 1);
      thread.setDaemon(true);
      return thread;
    }
  }
}
