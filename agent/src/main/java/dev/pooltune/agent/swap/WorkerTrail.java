package dev.pooltune.agent.swap;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Follows a thread to the pool that it works for, by reading fields. It runs no host code. */
final class WorkerTrail {
  private static final String WORKER = "java.util.concurrent.ThreadPoolExecutor$Worker";

  /**
   * Factories often wrap the worker in a runnable of their own, or keep it in a Thread subclass.
   */
  private static final int WRAPPERS_FOLLOWED = 3;

  private WorkerTrail() {}

  static @Nullable ThreadPoolExecutor poolOf(Thread thread) {
    ThreadPoolExecutor pool = follow(ThreadTargets.of(thread), WRAPPERS_FOLLOWED);
    return pool != null ? pool : follow(thread, WRAPPERS_FOLLOWED);
  }

  private static @Nullable ThreadPoolExecutor follow(@Nullable Object runnable, int depth) {
    if (runnable == null || depth < 0) {
      return null;
    }
    boolean isWorker = runnable.getClass().getName().equals(WORKER);
    try {
      for (Class<?> type = runnable.getClass(); isReadable(type); type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          Class<?> wanted = isWorker ? ThreadPoolExecutor.class : Runnable.class;
          if (field.getType() != wanted || Modifier.isStatic(field.getModifiers())) {
            continue;
          }
          field.setAccessible(true);
          Object value = field.get(runnable);
          ThreadPoolExecutor pool =
              isWorker ? (ThreadPoolExecutor) value : follow(value, depth - 1);
          if (pool != null) {
            return pool;
          }
        }
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError closedToUs) {
      // The pool is found with its next task.
    }
    return null;
  }

  /** Reflection on the JDK's other classes would make some versions print a warning. */
  private static boolean isReadable(Class<?> type) {
    String name = type.getName();
    return name.equals(WORKER)
        || !(name.startsWith("java.")
            || name.startsWith("jdk.")
            || name.startsWith("sun.")
            || name.startsWith("com.sun.")
            || name.startsWith("javax."));
  }
}
