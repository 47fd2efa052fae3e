package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows a thread to the pool that it works for, by reading fields. It runs no host code. */
public final class WorkerTrail {
  /**
   * Factories often wrap the worker in a runnable of their own, or keep it in a Thread subclass.
   */
  private static final int WRAPPERS_FOLLOWED = 3;

  private WorkerTrail() {}

  /** The outer instance of the worker that a thread runs, or null if none can be reached. */
  public static @Nullable Object poolOf(Thread thread, Predicate<String> isWorkerClass) {
    Object pool = follow(targetOf(thread), isWorkerClass, WRAPPERS_FOLLOWED);
    return pool != null ? pool : follow(thread, isWorkerClass, WRAPPERS_FOLLOWED);
  }

  private static @Nullable Object targetOf(Thread thread) {
    Field target = Members.optionalField(Thread.class, "target");
    if (target != null) {
      return Members.read(target, thread);
    }
    // JDK 19 moved it into a holder.
    Field holder = Members.optionalField(Thread.class, "holder");
    Field task = holder == null ? null : Members.optionalField(holder.getType(), "task");
    return holder == null || task == null ? null : Members.read(task, Members.read(holder, thread));
  }

  private static @Nullable Object follow(
      @Nullable Object runnable, Predicate<String> isWorkerClass, int depth) {
    if (runnable == null || depth < 0) {
      return null;
    }
    try {
      if (isWorkerClass.test(runnable.getClass().getName())) {
        return Members.read(Members.field(runnable.getClass(), "this$0"), runnable);
      }
      for (Class<?> type = runnable.getClass(); isHosts(type); type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (field.getType() == Runnable.class && !Modifier.isStatic(field.getModifiers())) {
            field.setAccessible(true);
            Object pool = follow(Members.read(field, runnable), isWorkerClass, depth - 1);
            if (pool != null) {
              return pool;
            }
          }
        }
      }
    } catch (RuntimeException | LinkageError closedToUs) {
      // The pool is found with its next task.
    }
    return null;
  }

  /** Reflection on the JDK's own classes would make some versions print a warning. */
  private static boolean isHosts(Class<?> type) {
    String name = type.getName();
    return type.getClassLoader() != null
        && !name.startsWith("jdk.")
        && !name.startsWith("sun.")
        && !name.startsWith("com.sun.");
  }
}
