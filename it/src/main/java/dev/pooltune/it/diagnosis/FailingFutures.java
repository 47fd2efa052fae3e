package dev.pooltune.it.diagnosis;

import static java.util.Collections.nCopies;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Has a scheduled pool for each way to nest futures, in which as many tasks fail as succeed. */
public final class FailingFutures {
  public static final int FAILURES = 10;

  private static final List<ScheduledThreadPoolExecutor> POOLS = new ArrayList<>();

  private FailingFutures() {}

  private interface Way {
    void run(ScheduledThreadPoolExecutor pool, Callable<String> work) throws Exception;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The failures are meant to go unread.
  public static void main(String[] arguments) throws Exception {
    use("submit", ScheduledThreadPoolExecutor::submit);
    use("invokeAll", (pool, work) -> pool.invokeAll(nCopies(1, work)));
    use("invokeAny", FailingFutures::invokeAny);
    use("completion", (pool, work) -> new ExecutorCompletionService<String>(pool).submit(work));
    use("execute", (pool, work) -> pool.execute(new FutureTask<>(work)));
    use("twice", FailingFutures::failAgainWhenDone);
    use("periodic", FailingFutures::repeat);
    for (ScheduledThreadPoolExecutor pool : POOLS) {
      // The one worker has counted all earlier tasks by the time it runs this.
      pool.submit(() -> {}).get();
    }
    Tasks.pause("ready");
    System.exit(0);
  }

  private static void use(String name, Way way) throws Exception {
    ScheduledThreadPoolExecutor pool =
        new ScheduledThreadPoolExecutor(1, new NamedThreads(name + "-"));
    POOLS.add(pool);
    for (int count = 0; count < FAILURES; count++) {
      way.run(pool, () -> "succeeded");
      way.run(pool, FailingFutures::fail);
    }
  }

  private static String fail() {
    throw new IllegalStateException("planned");
  }

  private static void invokeAny(ScheduledThreadPoolExecutor pool, Callable<String> work)
      throws InterruptedException {
    try {
      pool.invokeAny(nCopies(1, work));
    } catch (ExecutionException planned) {
      // The pool must count it all the same.
    }
  }

  /** Fails the pool's own future as well as the one inside it. */
  private static void failAgainWhenDone(ScheduledThreadPoolExecutor pool, Callable<String> work) {
    pool.execute(
        new FutureTask<String>(work) {
          @Override
          protected void setException(Throwable failure) {
            super.setException(failure);
            fail();
          }
        });
  }

  /** A future does its work only in the first period. */
  private static void repeat(ScheduledThreadPoolExecutor pool, Callable<String> work) {
    long enough = pool.getCompletedTaskCount() + 5;
    Future<?> repeating = pool.scheduleAtFixedRate(new FutureTask<>(work), 0, 1, MILLISECONDS);
    while (pool.getCompletedTaskCount() < enough) {
      Tasks.sleep(1);
    }
    repeating.cancel(false);
  }
}
