package dev.pooltune.core.naming;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadFactory;

/**
 * The fields of a thread factory's class that bear on its threads' names: the text that names them,
 * then the factories that it wraps, then any static counter of pools.
 *
 * <p>The answer is stored in the class itself and is made of JDK types only, so it keeps alive
 * neither the factory's class loader nor ours.
 */
final class FactoryFields extends ClassValue<Field[]> {
  /** What the name of a field that holds a prefix contains, most telling first. */
  private static final String[] HINTS = {"prefix", "namingpattern", "nameformat", "name"};

  private static final String[] FALSE_HINTS = {"group", "class", "logger", "suffix", "user"};

  @Override
  protected Field[] computeValue(Class<?> factoryClass) {
    List<Field> texts = new ArrayList<>();
    List<Field> others = new ArrayList<>();
    try {
      // The JDK's classes are closed: opening their fields would warn or fail.
      for (Class<?> type = factoryClass;
          type != null && !Packages.isJdk(type.getName());
          type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())) {
            if (field.getType().getName().startsWith("java.util.concurrent.atomic.Atomic")
                && Number.class.isAssignableFrom(field.getType())) {
              others.add(field);
            }
          } else if (field.getType() == String.class) {
            texts.add(field);
          } else if (ThreadFactory.class.isAssignableFrom(field.getType())) {
            others.add(field);
          }
        }
      }
      List<Field> fields = namingFields(texts, factoryClass);
      fields.addAll(others);
      for (Field field : fields) {
        field.setAccessible(true);
      }
      return fields.toArray(new Field[0]);
    } catch (RuntimeException | LinkageError closedModuleOrMissingClass) {
      return new Field[0];
    }
  }

  private static List<Field> namingFields(List<Field> texts, Class<?> factoryClass) {
    List<Field> naming = new ArrayList<>();
    for (String hint : HINTS) {
      for (Field field : texts) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        if (name.contains(hint) && !hasFalseHint(name) && !naming.contains(field)) {
          naming.add(field);
        }
      }
    }
    // A lambda's fields have no names to go by, but a factory has little else to do with one text.
    if (naming.isEmpty() && texts.size() == 1 && factoryClass.isSynthetic()) {
      naming.add(texts.get(0));
    }
    return naming;
  }

  private static boolean hasFalseHint(String fieldName) {
    for (String hint : FALSE_HINTS) {
      if (fieldName.contains(hint)) {
        return true;
      }
    }
    return false;
  }
}
