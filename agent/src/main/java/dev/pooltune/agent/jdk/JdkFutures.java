package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.stats.Futures;
import dev.pooltune.core.support.RunningJdk;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Looks inside the JDK's futures by reading their fields, so that no host code runs. */
final class JdkFutures extends Futures {
  static final Futures INSTANCE = new JdkFutures();

  /** The value of {@code FutureTask.state} until it has an outcome. */
  private static final int NEW = 0;

  /** The value of {@code FutureTask.state} once its work has thrown. */
  private static final int EXCEPTIONAL = 3;

  /**
   * Read after each task from {@code submit}, so it is a handle, which the JIT compiler inlines.
   */
  private static final @Nullable MethodHandle STATE =
      Members.optionalGetter(FutureTask.class, "state");

  private static final @Nullable Field OUTCOME = Members.optionalField(FutureTask.class, "outcome");

  /** What a future puts around a {@code Runnable}. */
  private static final Class<?> ADAPTER =
      Members.type("java.util.concurrent.Executors$RunnableAdapter");

  /** These two are read before each task of a scheduled pool. */
  private static final @Nullable MethodHandle CALLABLE =
      Members.optionalGetter(FutureTask.class, "callable");

  private static final @Nullable MethodHandle ADAPTED = Members.optionalGetter(ADAPTER, "task");

  /**
   * What {@code invokeAny} and a completion service put around the future that holds the result.
   */
  private static final String QUEUEING_FUTURE =
      "java.util.concurrent.ExecutorCompletionService$QueueingFuture";

  /** Its keys are the JDK's classes, so it keeps no class loader alive. */
  private final ConcurrentHashMap<Class<?>, Optional<Field>> contents = new ConcurrentHashMap<>();

  @Override
  public @Nullable Throwable failureOf(FutureTask<?> future) {
    Class<?> type = future.getClass();
    if (type != FutureTask.class && type.getName().equals(QUEUEING_FUTURE)) {
      Object inner = read(type, "task", future);
      return inner instanceof FutureTask ? failureOf((FutureTask<?>) inner) : null;
    }
    if (STATE == null || OUTCOME == null) {
      return super.failureOf(future);
    }
    try {
      return (int) STATE.invokeExact(future) == EXCEPTIONAL ? Members.read(OUTCOME, future) : null;
    } catch (Throwable noRoom) {
      throw Members.rethrow(noRoom);
    }
  }

  @Override
  public @Nullable FutureTask<?> nestedIn(Runnable task) {
    if (!(task instanceof FutureTask) || STATE == null || CALLABLE == null || ADAPTED == null) {
      return null;
    }
    try {
      Object callable = (Callable<?>) CALLABLE.invokeExact((FutureTask<?>) task);
      Runnable work = ADAPTER.isInstance(callable) ? (Runnable) ADAPTED.invoke(callable) : null;
      if (!(work instanceof FutureTask)) {
        return null;
      }
      // One that has failed before, as in an earlier period, does not fail again.
      FutureTask<?> nested = (FutureTask<?>) work;
      return (int) STATE.invokeExact(nested) == NEW ? nested : null;
    } catch (Throwable noRoomToMeasure) {
      return null;
    }
  }

  @Override
  public Object workOf(Object task) {
    Object work = task;
    // The bound is for a future that wraps itself.
    for (int depth = 0; depth < 8; depth++) {
      Object inner = inside(work);
      if (inner == null) {
        break;
      }
      work = inner;
    }
    return work;
  }

  private @Nullable Object inside(Object wrapper) {
    if (wrapper instanceof FutureTask) {
      return read(FutureTask.class, "callable", wrapper);
    } else if (ADAPTER.isInstance(wrapper)) {
      return read(ADAPTER, "task", wrapper);
    }
    switch (wrapper.getClass().getName()) {
      case "java.util.concurrent.CompletableFuture$AsyncRun":
      case "java.util.concurrent.CompletableFuture$AsyncSupply":
        return read(wrapper.getClass(), "fn", wrapper);
      default:
        return null;
    }
  }

  /** Reads the one field of a wrapper's class that we need; null on a JDK that lacks it. */
  private @Nullable Object read(Class<?> type, String name, Object wrapper) {
    Optional<Field> field = contents.get(type);
    if (field == null) {
      field = Optional.ofNullable(RunningJdk.privileged(() -> Members.optionalField(type, name)));
      contents.put(type, field);
    }
    return field.isPresent() ? Members.read(field.get(), wrapper) : null;
  }
}
