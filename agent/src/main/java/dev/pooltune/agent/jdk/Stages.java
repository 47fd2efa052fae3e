package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tasks that a {@code CompletableFuture} gives to a pool: those of {@code runAsync},
 * {@code supplyAsync} and the async stages. Each clears its fields as it runs, so ask before.
 */
final class Stages {
  private static final Class<?> RUN = nested("AsyncRun");
  private static final Class<?> SUPPLY = nested("AsyncSupply");

  // The fields that are read for every such task have handles, which cost a fraction of a look-up.
  private static final MethodHandle RUN_FUNCTION = getter(RUN, "fn");
  private static final MethodHandle RUN_FUTURE = getter(RUN, "dep");
  private static final MethodHandle SUPPLY_FUNCTION = getter(SUPPLY, "fn");
  private static final MethodHandle SUPPLY_FUTURE = getter(SUPPLY, "dep");
  private static final MethodHandle RESULT = getter(CompletableFuture.class, "result");

  /** The result of a future that has failed, or whose value is null. */
  private static final Class<?> BOXED = nested("AltResult");

  private static final MethodHandle EXCEPTION = getter(BOXED, "ex");

  private Stages() {}

  static @Nullable Object functionOf(Object task) {
    if (RUN.isInstance(task)) {
      return read(RUN_FUNCTION, task);
    }
    return SUPPLY.isInstance(task) ? read(SUPPLY_FUNCTION, task) : lookUp(task, "fn");
  }

  /**
   * The future that the task is to complete; null if that is done already, or if the stage before
   * has failed, since this one may only pass that failure on.
   */
  static @Nullable Future<?> futureOf(Object task) {
    Object future;
    if (RUN.isInstance(task)) {
      future = read(RUN_FUTURE, task);
    } else if (SUPPLY.isInstance(task)) {
      future = read(SUPPLY_FUTURE, task);
    } else {
      future = exceptionIn(lookUp(task, "src")) == null ? lookUp(task, "dep") : null;
    }
    return future instanceof CompletableFuture && read(RESULT, future) == null
        ? (CompletableFuture<?>) future
        : null;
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
    Object result = future instanceof CompletableFuture ? read(RESULT, future) : null;
    return result != null && BOXED.isInstance(result) ? (Throwable) read(EXCEPTION, result) : null;
  }

  private static @Nullable Object lookUp(Object task, String field) {
    return TaskClass.of(task).readJdkField(task, field);
  }

  private static @Nullable Object read(MethodHandle getter, Object holder) {
    try {
      return (Object) getter.invokeExact(holder);
    } catch (Throwable noRoom) {
      throw Members.rethrow(noRoom);
    }
  }

  private static Class<?> nested(String name) {
    return Members.type(CompletableFuture.class.getName() + "$" + name);
  }

  private static MethodHandle getter(Class<?> owner, String field) {
    MethodHandle getter = Members.optionalGetter(owner, field);
    if (getter == null) {
      throw new LinkageError("This JDK has no " + owner.getName() + "." + field);
    }
    return getter.asType(MethodType.genericMethodType(1));
  }
}
