package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.stats.Futures;
import dev.pooltune.core.stats.TaskInfo;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the JDK's futures by reading their fields, so that no host code runs. On a JDK that
 * lacks one of them, it finds less.
 */
public final class JdkFutures extends Futures {
  public static final Futures INSTANCE = new JdkFutures();

  /** The value of {@code FutureTask.state} until it has an outcome. */
  private static final int NEW = 0;

  /** The value of {@code FutureTask.state} once its work has thrown. */
  private static final int EXCEPTIONAL = 3;

  /** The JDK nests its wrappers less deeply than this, but a future can be made to wrap itself. */
  private static final int DEEPEST = 8;

  /** What a future puts around a {@code Runnable}. */
  private static final Class<?> ADAPTER =
      Members.type("java.util.concurrent.Executors$RunnableAdapter");

  private static final Class<?> SCHEDULED =
      Members.type("java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask");

  // These three are read for each task from submit, and a handle costs a fraction of a Field.
  private static final @Nullable MethodHandle STATE =
      Members.optionalGetter(FutureTask.class, "state");
  private static final @Nullable MethodHandle CALLABLE =
      Members.optionalGetter(FutureTask.class, "callable");
  private static final @Nullable MethodHandle ADAPTED =
      onObjects(Members.optionalGetter(ADAPTER, "task"));

  private static final @Nullable Field OUTCOME = Members.optionalField(FutureTask.class, "outcome");
  private static final @Nullable Field PERIOD = Members.optionalField(SCHEDULED, "period");
  private static final @Nullable Field DUE = Members.optionalField(SCHEDULED, "time");

  @Override
  public TaskInfo describe(Object task, Object work) {
    Object scheduled = scheduledFutureIn(task);
    if (scheduled == null || DUE == null) {
      return super.describe(task, work);
    }
    long sinceDue = System.nanoTime() - Members.<Long>read(DUE, scheduled);
    return new TaskInfo(nameOf(work), periodNanos(scheduled), Math.max(0, sinceDue));
  }

  /** A subclass of the scheduled pool may put a future of its own around the JDK's. */
  private static @Nullable Object scheduledFutureIn(Object task) {
    if (SCHEDULED.isInstance(task)) {
      return task;
    }
    if (task instanceof RunnableScheduledFuture) {
      for (Object inner : TaskClass.of(task).contentsOf(task)) {
        if (SCHEDULED.isInstance(inner)) {
          return inner;
        }
      }
    }
    return null;
  }

  @Override
  public long periodNanos(Object task) {
    return PERIOD != null && SCHEDULED.isInstance(task) ? Members.<Long>read(PERIOD, task) : 0;
  }

  @Override
  public String nameOf(Object task) {
    return TaskNames.of(task);
  }

  @Override
  public Object workIn(Runnable task) {
    Object work = task;
    for (int depth = 0; depth < DEEPEST; depth++) {
      Object inner = inside(work);
      if (inner == null) {
        break;
      }
      work = inner;
    }
    return work;
  }

  @Override
  public @Nullable Future<?> nestedIn(Runnable task) {
    Future<?> nested = null;
    Object work = task;
    for (int depth = 0; work != null && depth < DEEPEST; depth++) {
      if (isStage(work)) {
        return Stages.futureOf(work);
      }
      // One that has failed before, as in an earlier period, does not fail again.
      if (depth > 0 && work instanceof FutureTask && state((FutureTask<?>) work) == NEW) {
        nested = (FutureTask<?>) work;
      }
      work = inside(work);
    }
    return nested;
  }

  @Override
  public @Nullable Throwable failureOf(Future<?> future) {
    if (!(future instanceof FutureTask)) {
      return Stages.failureOf(future);
    }
    if (STATE == null || OUTCOME == null) {
      return super.failureOf(future);
    }
    return state((FutureTask<?>) future) == EXCEPTIONAL ? Members.read(OUTCOME, future) : null;
  }

  /** The first test spares most tasks the second, which is slower and loads a class. */
  private static boolean isStage(Object task) {
    return task instanceof ForkJoinTask
        && task instanceof CompletableFuture.AsynchronousCompletionTask;
  }

  /** The adapter's class cannot be named here, and a call that is not exact is slow. */
  private static @Nullable MethodHandle onObjects(@Nullable MethodHandle getter) {
    return getter == null ? null : getter.asType(MethodType.genericMethodType(1));
  }

  private static int state(FutureTask<?> future) {
    try {
      return STATE == null ? -1 : (int) STATE.invokeExact(future);
    } catch (Throwable noRoom) {
      throw Members.rethrow(noRoom);
    }
  }

  private static @Nullable Object inside(Object wrapper) {
    try {
      if (wrapper instanceof FutureTask && CALLABLE != null) {
        return (Callable<?>) CALLABLE.invokeExact((FutureTask<?>) wrapper);
      } else if (ADAPTER.isInstance(wrapper) && ADAPTED != null) {
        return (Object) ADAPTED.invokeExact(wrapper);
      }
    } catch (Throwable noRoom) {
      throw Members.rethrow(noRoom);
    }
    return isStage(wrapper) ? Stages.functionOf(wrapper) : null;
  }
}
