package dev.pooltune.it.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Has a pool for each use of a CompletableFuture, in which as many calls fail as succeed. */
public final class FailingStages {
  public static final int FAILURES = 10;

  private static final List<ExecutorService> POOLS = new ArrayList<>();

  private FailingStages() {}

  private interface Way {
    CompletableFuture<?> start(Executor pool, Supplier<String> work);
  }

  public static void main(String[] arguments) throws Exception {
    use("run", (pool, work) -> runAsync(() -> requireNonNull(work.get()), pool));
    use("supply", (pool, work) -> supplyAsync(work, pool));
    use("apply", (pool, work) -> completedFuture("").thenApplyAsync(text -> work.get(), pool));
    use(
        "combine",
        (pool, work) ->
            supplyAsync(() -> "", pool)
                .thenCombineAsync(completedFuture(""), (left, right) -> work.get(), pool));
    use(
        "chain",
        (pool, work) ->
            supplyAsync(work, pool)
                .thenApplyAsync(String::length, pool)
                .whenCompleteAsync((length, failure) -> {}, pool));
    use("cancel", FailingStages::cancelIfItSucceeds);
    use(
        Executors.newScheduledThreadPool(1, new NamedThreads("scheduled-")),
        (pool, work) -> supplyAsync(work, pool));
    Tasks.pause("ready");
    System.exit(0);
  }

  private static void use(String name, Way way) throws Exception {
    use(Executors.newFixedThreadPool(1, new NamedThreads(name + "-")), way);
  }

  private static void use(ExecutorService pool, Way way) throws Exception {
    POOLS.add(pool);
    for (int count = 0; count < FAILURES; count++) {
      way.start(pool, () -> "succeeded").handle((result, failure) -> "ended").get();
      way.start(pool, FailingStages::fail).handle((result, failure) -> "ended").get();
    }
    // The one worker has counted all earlier tasks by the time it runs this.
    pool.submit(() -> {}).get();
  }

  /** A future that is cancelled while its work runs has not failed. */
  private static CompletableFuture<?> cancelIfItSucceeds(Executor pool, Supplier<String> work) {
    CompletableFuture<CompletableFuture<?>> itself = new CompletableFuture<>();
    CompletableFuture<?> future =
        itself.thenAcceptAsync(
            running -> {
              if (!work.get().isEmpty()) {
                running.cancel(false);
              }
            },
            pool);
    itself.complete(future);
    return future;
  }

  private static String fail() {
    throw new IllegalStateException("planned");
  }
}
