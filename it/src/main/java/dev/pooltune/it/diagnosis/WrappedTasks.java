package dev.pooltune.it.diagnosis;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;

/** Has a pool for each way to wrap a task, in which one such task runs and one is queued. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks never end.
public final class WrappedTasks {
  private static final List<ExecutorService> POOLS = new ArrayList<>();

  private WrappedTasks() {}

  public static void main(String[] arguments) throws Exception {
    Reports reports = new Reports();
    use("execute", pool -> pool.execute(reports::renderPdf));
    use("submit", pool -> pool.submit(reports::renderPdf));
    use("supply", pool -> CompletableFuture.supplyAsync(reports::renderPdf, pool));
    use(
        "stage",
        pool -> CompletableFuture.completedFuture(1).thenApplyAsync(reports::renderPage, pool));
    useScheduled(
        "completion",
        pool -> new ExecutorCompletionService<Integer>(pool).submit(reports::renderPdf));
    useScheduled("periodic", pool -> pool.scheduleAtFixedRate(reports::renderPdf, 0, 1, SECONDS));
    use("decorated", pool -> decorate(new FutureTask<>(reports::renderPdf), pool));
    use("body", pool -> reports.renderLater(pool));
    Tasks.pause("ready");
    System.exit(0);
  }

  private static void use(String name, Consumer<ExecutorService> way) {
    submitTwice(Executors.newFixedThreadPool(1, new NamedThreads(name + "-")), way);
  }

  private static void useScheduled(String name, Consumer<ScheduledExecutorService> way) {
    submitTwice(Executors.newScheduledThreadPool(1, new NamedThreads(name + "-")), way);
  }

  private static <P extends ExecutorService> void submitTwice(P pool, Consumer<P> way) {
    POOLS.add(pool);
    way.accept(pool);
    way.accept(pool);
  }

  private static void decorate(Runnable task, Executor pool) {
    pool.execute(
        () -> {
          Thread.currentThread().setContextClassLoader(null);
          task.run();
        });
  }

  private static final class Reports {
    int renderPdf() {
      return renderPage(1);
    }

    int renderPage(int page) {
      Tasks.await(new CountDownLatch(1));
      return page;
    }

    void renderLater(Executor pool) {
      pool.execute(() -> renderPage(2));
    }
  }
}
