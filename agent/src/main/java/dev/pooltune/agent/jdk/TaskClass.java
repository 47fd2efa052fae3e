package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.naming.CreationStack;
import dev.pooltune.core.naming.Packages;
import dev.pooltune.core.stats.Futures;
import dev.pooltune.core.support.RunningJdk;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of the class of a task or a wrapper: its name, and where it may hold a task. */
final class TaskClass {
  private static final Class<?>[] WORK = {
    Runnable.class,
    Callable.class,
    Supplier.class,
    Function.class,
    BiFunction.class,
    Consumer.class,
    BiConsumer.class,
    Method.class
  };

  /** Each value is stored in its own class, so it keeps no class loader alive. */
  private static final ClassValue<TaskClass> KNOWN =
      new ClassValue<TaskClass>() {
        @Override
        protected TaskClass computeValue(Class<?> type) {
          return RunningJdk.privileged(
              new PrivilegedAction<TaskClass>() {
                @Override
                public TaskClass run() {
                  return new TaskClass(type);
                }
              });
        }
      };

  final String name;

  /** Of a lambda, whether the method that it calls is. */
  final boolean isApplications;

  private final List<Field> workFields = new ArrayList<>();
  private final Map<String, Field> jdkFields = new HashMap<>();

  private TaskClass(Class<?> type) {
    String owner = Futures.ownerOf(type);
    boolean lambda = !owner.equals(type.getName());
    LambdaTarget target = lambda ? LambdaTarget.of(type) : null;
    name = target == null ? owner : CreationStack.shortName(target.className, target.method);
    isApplications = Packages.isApplications(target == null ? owner : target.className);
    if (lambda || !isApplications) {
      findFields(type);
    } else {
      findFields(firstJdkClassOf(type));
    }
  }

  static TaskClass of(Object task) {
    return KNOWN.get(task.getClass());
  }

  private static @Nullable Class<?> firstJdkClassOf(@Nullable Class<?> type) {
    return type == null || isJdks(type) ? type : firstJdkClassOf(type.getSuperclass());
  }

  private static boolean isJdks(Class<?> type) {
    return type.getClassLoader() == null || Packages.isJdk(type.getName());
  }

  /** A superclass's come first, as a wrapper's base class mostly holds what is wrapped. */
  private void findFields(@Nullable Class<?> type) {
    if (type == null) {
      return;
    }
    findFields(type.getSuperclass());
    String name = type.getName();
    boolean concurrent =
        name.substring(0, name.lastIndexOf('.') + 1).equals("java.util.concurrent.");
    // The JDK's other packages are not open to us, and from JDK 9 to 15 trying prints a warning.
    if (isJdks(type) && !concurrent) {
      return;
    }
    try {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          add(field, concurrent);
        }
      }
    } catch (RuntimeException | NoClassDefFoundError closedOrIncomplete) {
      // A closed module, or a field whose type is missing. The wrapper goes by its own name.
    }
  }

  private void add(Field field, boolean ofTheJdk) {
    if (ofTheJdk) {
      field.setAccessible(true);
      jdkFields.put(field.getName(), field);
    }
    if (holdsWork(field.getType())) {
      field.setAccessible(true);
      workFields.add(field);
    }
  }

  /** A future's thread and a stage's next stage are runnable too, but are not its work. */
  private static boolean holdsWork(Class<?> fieldType) {
    for (Class<?> work : WORK) {
      if (work.isAssignableFrom(fieldType)) {
        return !Thread.class.isAssignableFrom(fieldType)
            && !ForkJoinTask.class.isAssignableFrom(fieldType);
      }
    }
    return false;
  }

  /** The tasks, functions and methods that an object of this class holds. */
  List<Object> contentsOf(Object wrapper) {
    List<Object> contents = new ArrayList<>();
    for (Field field : workFields) {
      Object inner = Members.read(field, wrapper);
      if (inner != null) {
        contents.add(inner);
      }
    }
    return contents;
  }

  /** Reads a field that a class of {@code java.util.concurrent} declares; null if none does. */
  @Nullable Object readJdkField(Object holder, String name) {
    Field field = jdkFields.get(name);
    return field == null ? null : Members.read(field, holder);
  }
}
