package dev.pooltune.it.diagnosis;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.core.TunableThreadPoolExecutor;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A pool that rejects tasks, one with two findings, one that counts nothing, and some whose names
 * JMX quotes.
 */
public final class ScrapedPools {
  private ScrapedPools() {}

  @SuppressWarnings("FutureReturnValueIgnored") // That is how such a death goes unnoticed.
  public static void main(String[] arguments) throws IOException {
    Runnable forEver = () -> Tasks.sleep(Long.MAX_VALUE);
    Executors.newFixedThreadPool(1, new NamedThreads("db:5432, a=b-")).execute(forEver);
    for (String name : new String[] {"is \"it\"? *", "C:\\in\\new", "plain\\name"}) {
      TunableThreadPoolExecutor.builder()
          .name(name)
          .corePoolSize(1)
          .maximumPoolSize(1)
          .build()
          .execute(forEver);
    }
    ScheduledExecutorService timer =
        Executors.newScheduledThreadPool(1, new NamedThreads("timer?x-"));
    for (Runnable dying : new Runnable[] {() -> Integer.parseInt("a"), () -> Long.parseLong("b")}) {
      timer.scheduleAtFixedRate(dying, 0, 1, SECONDS);
    }
    Tasks.every(20, () -> timer.execute(() -> Tasks.sleep(200)));
    new ForkJoinPool(1).execute(forEver);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 90, SECONDS, new ArrayBlockingQueue<>(2), new ThreadPoolExecutor.DiscardPolicy());
    pool.execute(() -> Tasks.sleep(200));
    Tasks.every(20, () -> pool.execute(forEver));
    while (pool.getCompletedTaskCount() == 0) {
      Tasks.sleep(20);
    }
    Tasks.pause("ready");
  }
}
