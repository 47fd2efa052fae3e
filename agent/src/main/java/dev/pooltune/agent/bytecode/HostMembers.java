package dev.pooltune.agent.bytecode;

import dev.pooltune.core.support.RunningJdk;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the fields and methods of the host's objects by name, private ones too. A member that is
 * missing or out of reach causes an {@link IllegalStateException}.
 */
public final class HostMembers {
  /** Stands for "a field" where a method has its number of parameters. */
  public static final int FIELD = -1;

  /** Each map is kept by its class and not by us, so it keeps no class loader alive. */
  private static final ClassValue<Map<String, AccessibleObject>> FOUND =
      new ClassValue<Map<String, AccessibleObject>>() {
        @Override
        protected Map<String, AccessibleObject> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private HostMembers() {}

  public static boolean has(Object owner, String name, int parameters) {
    return find(owner.getClass(), name, parameters) != null;
  }

  /** Checks that the owner has each of these methods, with so many parameters. */
  public static void require(Object owner, int parameters, String... names) {
    for (String name : names) {
      member(owner, name, parameters);
    }
  }

  /** The value of a field that is never null. */
  public static Object field(Object owner, String name) {
    return Objects.requireNonNull(fieldOrNull(owner, name), name);
  }

  public static @Nullable Object fieldOrNull(Object owner, String name) {
    try {
      return ((Field) member(owner, name, FIELD)).get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The result of a method that never returns null. */
  public static Object get(Object owner, String name, Object... arguments) {
    return Objects.requireNonNull(call(owner, name, arguments), name);
  }

  public static @Nullable Object call(Object owner, String name, Object... arguments) {
    try {
      return ((Method) member(owner, name, arguments.length)).invoke(owner, arguments);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(name + " threw " + e.getCause(), e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static AccessibleObject member(Object owner, String name, int parameters) {
    AccessibleObject member = find(owner.getClass(), name, parameters);
    if (member == null) {
      throw new IllegalStateException(owner.getClass().getName() + " has no " + name);
    }
    return member;
  }

  private static @Nullable AccessibleObject find(Class<?> type, String name, int parameters) {
    Map<String, AccessibleObject> found = FOUND.get(type);
    String key = name + parameters;
    AccessibleObject member = found.get(key);
    if (member == null) {
      member = open(type, name, parameters);
      if (member != null) {
        found.put(key, member);
      }
    }
    return member;
  }

  /** The caller may be a JMX thread or a worker, with no permissions. */
  private static @Nullable AccessibleObject open(Class<?> type, String name, int parameters) {
    return RunningJdk.privileged(
        new PrivilegedAction<@Nullable AccessibleObject>() {
          @Override
          public @Nullable AccessibleObject run() {
            AccessibleObject member = search(type, name, parameters);
            if (member != null) {
              member.setAccessible(true);
            }
            return member;
          }
        });
  }

  /** Superclasses come first, so that an application's subclass cannot shadow what we mean. */
  private static @Nullable AccessibleObject search(
      @Nullable Class<?> type, String name, int parameters) {
    if (type == null) {
      return null;
    }
    AccessibleObject inherited = search(type.getSuperclass(), name, parameters);
    if (inherited != null) {
      return inherited;
    }
    if (parameters == FIELD) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return field;
        }
      }
    } else {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == parameters) {
          return method;
        }
      }
    }
    return null;
  }
}
