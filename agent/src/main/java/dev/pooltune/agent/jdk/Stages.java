package dev.pooltune.agent.jdk;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tasks that a {@code CompletableFuture} gives to a pool: those of {@code runAsync},
 * {@code supplyAsync} and the async stages. Each clears its fields as it runs, so ask before.
 */
final class Stages {
  private Stages() {}

  static @Nullable Object functionOf(Object task) {
    return read(task, "fn");
  }

  /**
   * The future that the task is to complete; null if that is done already, or if the stage before
   * has failed, since this one may only pass that failure on.
   */
  static @Nullable Future<?> futureOf(Object task) {
    Object future = read(task, "dep");
    boolean passesOn = exceptionIn(read(task, "src")) != null;
    return passesOn || read(future, "result") != null ? null : (Future<?>) future;
  }

  static @Nullable Throwable failureOf(Future<?> future) {
    Throwable exception = exceptionIn(future);
    // What the work throws is wrapped. These two come bare, from a caller who has given up.
    if (exception instanceof CancellationException || exception instanceof TimeoutException) {
      return null;
    }
    boolean wrapped = exception != null && exception.getClass() == CompletionException.class;
    Throwable cause = exception != null && wrapped ? exception.getCause() : null;
    return cause != null ? cause : exception;
  }

  private static @Nullable Throwable exceptionIn(@Nullable Object future) {
    Object result = read(future, "result");
    boolean boxed =
        result != null
            && result
                .getClass()
                .getName()
                .equals("java.util.concurrent.CompletableFuture$AltResult");
    return boxed ? (Throwable) read(result, "ex") : null;
  }

  private static @Nullable Object read(@Nullable Object holder, String field) {
    return holder == null ? null : TaskClass.of(holder).readJdkField(holder, field);
  }
}
