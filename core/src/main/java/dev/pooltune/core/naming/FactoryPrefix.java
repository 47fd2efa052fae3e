package dev.pooltune.core.naming;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The prefix or format of a factory's thread names. Factories count calls, so none is made. */
final class FactoryPrefix {
  private static final FactoryFields FIELDS = new FactoryFields();
  private static final int DEEPEST_WRAPPING = 4;

  /** Like {@code mail-*}. */
  final String threadPattern;

  /** Like {@code mail}; empty if the prefix says nothing about the pool. */
  final String poolName;

  private FactoryPrefix(String text, boolean countsPools) {
    this.threadPattern = ThreadNames.patternOfFormat(text);
    this.poolName = ThreadNames.poolName(threadPattern, countsPools);
  }

  /** Null if the factory shows none. */
  static @Nullable FactoryPrefix of(@Nullable Object factory) {
    try {
      return read(factory, DEEPEST_WRAPPING);
    } catch (IllegalAccessException | RuntimeException | LinkageError unreadable) {
      return null;
    }
  }

  /** The name of the Spring bean that is this factory, as Spring's executors are their own. */
  static @Nullable String springBeanName(@Nullable Object factory) {
    for (Field field : factory == null ? new Field[0] : FIELDS.get(factory.getClass())) {
      if (field.getName().equals("beanName")
          && field.getDeclaringClass().getName().startsWith("org.springframework.")) {
        try {
          return (String) field.get(factory);
        } catch (IllegalAccessException | RuntimeException unreadable) {
          return null;
        }
      }
    }
    return null;
  }

  private static @Nullable FactoryPrefix read(@Nullable Object factory, int depth)
      throws IllegalAccessException {
    if (factory == null || depth == 0) {
      return null;
    }
    Field[] fields = FIELDS.get(factory.getClass());
    for (Field field : fields) {
      Object value = isStatic(field) ? null : field.get(factory);
      if (!(value instanceof String)) {
        FactoryPrefix wrapped = read(value, depth - 1);
        if (wrapped != null) {
          return wrapped;
        }
      } else if (!((String) value).isEmpty()) {
        return new FactoryPrefix((String) value, hasCounter(fields));
      }
    }
    return null;
  }

  private static boolean hasCounter(Field[] fields) {
    for (Field field : fields) {
      if (isStatic(field)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }
}
