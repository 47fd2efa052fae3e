package dev.pooltune.agent.bytecode;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reaches members of the JDK's classes, in packages that have been opened to the agent. */
public final class Members {
  private Members() {}

  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, null);
    } catch (ClassNotFoundException absent) {
      throw new LinkageError(name, absent);
    }
  }

  public static @Nullable Field optionalField(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException absent) {
      return null;
    }
  }

  public static Field field(Class<?> owner, String name) {
    return required(optionalField(owner, name), name);
  }

  public static @Nullable MethodHandle optionalMethod(
      Class<?> owner, String name, Class<?>... parameters) {
    try {
      Method method = owner.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return MethodHandles.lookup().unreflect(method);
    } catch (NoSuchMethodException | IllegalAccessException absent) {
      return null;
    }
  }

  public static @Nullable MethodHandle optionalGetter(Class<?> owner, String name) {
    Field field = optionalField(owner, name);
    try {
      return field == null ? null : MethodHandles.lookup().unreflectGetter(field);
    } catch (IllegalAccessException closed) {
      return null;
    }
  }

  public static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
    return required(optionalMethod(owner, name, parameters), name);
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The shape check knows the type.
  public static <T> T read(Field field, Object object) {
    try {
      return (T) field.get(object);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError(field.getName(), impossible);
    }
  }

  public static void write(Field field, Object object, Object value) {
    try {
      field.set(object, value);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError(field.getName(), impossible);
    }
  }

  /** Throws what a method handle threw, unchanged: it is the host's, whether checked or not. */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
    throw (T) failure;
  }

  private static <T> T required(@Nullable T member, String name) {
    if (member == null) {
      throw new LinkageError("This JDK has no " + name);
    }
    return member;
  }
}
