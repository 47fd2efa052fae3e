package dev.pooltune.core.stats;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the JDK's futures. This class uses only their public methods; the agent, which can
 * read their fields, overrides it.
 */
public class Futures {
  /**
   * The exception that a future is holding, or null. Never waits, and calls no overridden method.
   */
  public @Nullable Throwable failureOf(FutureTask<?> future) {
    if (future.getClass() != FutureTask.class || !future.isDone() || future.isCancelled()) {
      return null;
    }
    try {
      future.get();
      return null;
    } catch (ExecutionException failed) {
      return failed.getCause();
    } catch (InterruptedException stillCompleting) {
      Thread.currentThread().interrupt();
      return null;
    }
  }

  /**
   * The unfinished future that this task is about to run, or null. A scheduled pool puts its own
   * future around those of {@code invokeAll} and the like, and that one succeeds when they fail.
   * Ask before the run, since a future then forgets its work. Never throws.
   */
  public @Nullable FutureTask<?> nestedIn(Runnable task) {
    return null;
  }

  /** The application's own object inside the JDK's wrappers, or the task itself. */
  public Object workOf(Object task) {
    return task;
  }
}
