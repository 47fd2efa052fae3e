package dev.pooltune.agent.jdk;

import dev.pooltune.core.naming.CreationStack;
import dev.pooltune.core.naming.Packages;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;

/**
 * Names a task as the application knows it. Whatever is not the application's is taken for a
 * wrapper, and the first of the application's objects or methods inside it gives the name. If there
 * is none, the innermost wrapper does.
 */
final class TaskNames {
  private static final int MOST_VISITED = 16;

  private final List<Object> visited = new ArrayList<>();

  private TaskNames() {}

  static String of(Object task) {
    Object work = new TaskNames().workIn(task);
    return work instanceof Method
        ? CreationStack.shortName(
            ((Method) work).getDeclaringClass().getName(), ((Method) work).getName())
        : TaskClass.of(work).name;
  }

  private Object workIn(Object task) {
    visited.add(task);
    boolean applications = isApplications(task);
    Object fallback = applications ? task : null;
    for (Object inner : TaskClass.of(task).contentsOf(task)) {
      // The application's lambda around a future is a decorator, such as one that copies a context.
      if ((!applications || isRunnableFuture(inner)) && mayVisit(inner)) {
        Object work = workIn(inner);
        if (isApplications(work)) {
          return work;
        }
        fallback = fallback == null ? work : fallback;
      }
    }
    return fallback == null ? task : fallback;
  }

  private static boolean isRunnableFuture(Object task) {
    return task instanceof Runnable && task instanceof Future;
  }

  private static boolean isApplications(Object work) {
    return work instanceof Method
        ? Packages.isApplications(((Method) work).getDeclaringClass().getName())
        : TaskClass.of(work).isApplications;
  }

  @SuppressWarnings("ReferenceEquality") // equals() is the host's code.
  private boolean mayVisit(Object task) {
    for (Object earlier : visited) {
      if (earlier == task) {
        return false;
      }
    }
    return visited.size() < MOST_VISITED;
  }
}
