package dev.pooltune.agent.swap;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Finds what a platform thread runs. The agent has opened {@code java.lang} to itself. */
public final class ThreadTargets {
  private ThreadTargets() {}

  /** The runnable that the thread was made with, or null if it has none or cannot be read. */
  public static @Nullable Runnable of(Thread thread) {
    try {
      return (Runnable) read(Thread.class, "target", thread);
    } catch (ReflectiveOperationException | RuntimeException since19) {
      try {
        Object holder = read(Thread.class, "holder", thread);
        return holder == null ? null : (Runnable) read(holder.getClass(), "task", holder);
      } catch (ReflectiveOperationException | RuntimeException unknownShape) {
        return null;
      }
    }
  }

  private static @Nullable Object read(Class<?> owner, String name, Object object)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(object);
  }
}
