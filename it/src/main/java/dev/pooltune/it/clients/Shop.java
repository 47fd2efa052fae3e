package dev.pooltune.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An application for the clients to look at. Its pool {@code mail} is wedged and keeps rejecting
 * tasks, {@code audit} and a pool with an odd name are idle, and the argument adds that many pools
 * without threads. For each line {@code POOL} on standard input it prints what the pool's own
 * getters return; {@code stop POOL} shuts one down, and {@code add N} adds more.
 */
public final class Shop {
  /** Special to an ObjectName, a terminal, JSON and Swing. */
  public static final String ODD_NAME = "<html><b>gr\u00fc\u00df \"a,b=\" \033[31m\u009b\\";

  private static final int MAIL_THREADS = 2;
  private static final int MAIL_CAPACITY = 10;
  private static final Map<String, ThreadPoolExecutor> POOLS = new HashMap<>();

  private Shop() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    pool("audit", 1, Integer.MAX_VALUE).prestartAllCoreThreads();
    pool(ODD_NAME, 1, Integer.MAX_VALUE).prestartAllCoreThreads();
    ThreadPoolExecutor mail = pool("mail", MAIL_THREADS, MAIL_CAPACITY);
    CountDownLatch started = new CountDownLatch(MAIL_THREADS);
    for (int task = 0; task <= MAIL_THREADS + MAIL_CAPACITY; task++) {
      mail.execute(new SendMail(started));
    }
    started.await();
    keepSending(mail, new SendMail(started));
    addTenants(arguments.length == 0 ? 0 : Integer.parseInt(arguments[0]));
    System.out.println("ready");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.startsWith("stop ")) {
        POOLS.get(line.substring("stop ".length())).shutdownNow();
      } else if (line.startsWith("add ")) {
        addTenants(Integer.parseInt(line.substring("add ".length())));
      } else {
        System.out.println(line + " has core size " + POOLS.get(line).getCorePoolSize());
      }
    }
  }

  /** A rejection is a finding for a few seconds only, and a wedge becomes one much later. */
  private static void keepSending(ThreadPoolExecutor pool, Runnable task) {
    TimerTask send =
        new TimerTask() {
          @Override
          public void run() {
            pool.execute(task);
          }
        };
    new Timer(/* isDaemon= */ true).schedule(send, 0, 1000);
  }

  private static void addTenants(int count) {
    for (int tenant = 1; tenant <= count; tenant++) {
      pool("tenant" + tenant + "jobs", 1, Integer.MAX_VALUE);
    }
  }

  private static ThreadPoolExecutor pool(String name, int threads, int capacity) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            60,
            SECONDS,
            new LinkedBlockingQueue<>(capacity),
            new NamedThreadFactory(name + "-"),
            new ThreadPoolExecutor.DiscardPolicy());
    POOLS.put(name, pool);
    return pool;
  }

  private static final class NamedThreadFactory implements ThreadFactory {
    private final String namePrefix;
    private final AtomicInteger count = new AtomicInteger();

    NamedThreadFactory(String namePrefix) {
      this.namePrefix = namePrefix;
    }

    @Override
    public Thread newThread(Runnable worker) {
      Thread thread = new Thread(worker, namePrefix + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    }
  }

  private static final class SendMail implements Runnable {
    private final CountDownLatch started;

    SendMail(CountDownLatch started) {
      this.started = started;
    }

    @Override
    public void run() {
      started.countDown();
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
