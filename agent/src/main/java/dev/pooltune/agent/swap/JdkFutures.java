package dev.pooltune.agent.swap;

import dev.pooltune.core.stats.Futures;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Looks inside the JDK's futures by reading their fields, so that no host code runs. */
final class JdkFutures extends Futures {
  static final Futures INSTANCE = new JdkFutures();

  /** The value of {@code FutureTask.state} once its work has thrown. */
  private static final int EXCEPTIONAL = 3;

  /**
   * Read after each task from {@code submit}, so it is a handle, which the JIT compiler inlines.
   */
  private static final @Nullable MethodHandle STATE =
      Members.optionalGetter(FutureTask.class, "state");

  private static final @Nullable Field OUTCOME = Members.optionalField(FutureTask.class, "outcome");

  /** The JDK's wrappers of a task, by class name, each with the field that holds what it runs. */
  private static final Map<String, @Nullable Field> WRAPPERS = new HashMap<>();

  static {
    addWrapper("FutureTask", "callable");
    addWrapper("Executors$RunnableAdapter", "task");
    addWrapper("CompletableFuture$AsyncRun", "fn");
    addWrapper("CompletableFuture$AsyncSupply", "fn");
  }

  private static void addWrapper(String className, String fieldName) {
    String name = "java.util.concurrent." + className;
    try {
      WRAPPERS.put(name, Members.optionalField(Class.forName(name, false, null), fieldName));
    } catch (ClassNotFoundException absent) {
      // Its tasks are shown under the wrapper's own name.
    }
  }

  @Override
  public @Nullable Throwable failureOf(FutureTask<?> future) {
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

  private static @Nullable Object inside(Object wrapper) {
    Class<?> type = wrapper instanceof FutureTask ? FutureTask.class : wrapper.getClass();
    Field field = WRAPPERS.get(type.getName());
    return field == null ? null : Members.read(field, wrapper);
  }
}
