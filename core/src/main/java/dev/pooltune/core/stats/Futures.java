package dev.pooltune.core.stats;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the futures and other wrappers that a task comes in, without running the host's
 * code. This class uses only public methods; the agent, which can read fields, overrides it.
 */
public class Futures {
  /** What is known of a queued or running task. */
  public final TaskInfo describe(Object task) {
    return describe(task, task);
  }

  /** The same, given what {@link #workIn} found before the task began. */
  public TaskInfo describe(Object task, Object work) {
    return new TaskInfo(nameOf(work), 0, 0);
  }

  /** As in {@link TaskInfo#name}. Here a lambda goes by the class that it was written in. */
  public String nameOf(Object task) {
    return ownerOf(task.getClass());
  }

  /** A class's name, without the part that the JVM makes up for a lambda. */
  public static String ownerOf(Class<?> type) {
    String name = type.getName();
    int madeUp = name.indexOf("$$Lambda");
    return madeUp < 0 ? name : name.substring(0, madeUp);
  }

  /**
   * What is inside the JDK's own wrappers, or the task itself. Ask before the run, since a future
   * forgets its work.
   */
  public Object workIn(Runnable task) {
    return task;
  }

  /**
   * Another unfinished future that this task is about to complete, or null. A scheduled pool puts
   * its own future around those of {@code invokeAll} and the like, and the tasks of a {@code
   * CompletableFuture} are not that future. Either succeeds when its work fails.
   */
  public @Nullable Future<?> nestedIn(Runnable task) {
    return null;
  }

  /** The exception that a future's work threw, or null. Never waits. */
  public @Nullable Throwable failureOf(Future<?> future) {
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

  /** As in {@link TaskInfo#periodNanos}, if the task is a scheduled pool's own future. */
  public long periodNanos(Object task) {
    return 0;
  }
}
