package dev.pooltune.it.bench.fork;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** How the application hands a task over. */
public enum Call {
  EXECUTE,
  SUBMIT,
  COMPLETABLE_FUTURE;

  void send(ExecutorService executor, Runnable task) {
    if (this == EXECUTE) {
      executor.execute(task);
    } else {
      sendForResult(executor, task);
    }
  }

  @CanIgnoreReturnValue
  Future<?> sendForResult(ExecutorService executor, Runnable task) {
    return switch (this) {
      case SUBMIT -> executor.submit(task);
      case COMPLETABLE_FUTURE -> CompletableFuture.runAsync(task, executor);
      case EXECUTE -> {
        FutureTask<?> future = new FutureTask<>(task, null);
        executor.execute(future);
        yield future;
      }
    };
  }
}
