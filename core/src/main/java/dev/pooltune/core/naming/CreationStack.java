package dev.pooltune.core.naming;

import org.jspecify.annotations.Nullable;

/** What the stack under a pool's constructor tells about the pool. */
public final class CreationStack {
  /** Their pools carry virtual threads, child processes, early logging or the operator's JMX. */
  private static final String[] FRAGILE_JDK_CLASSES = {
    "java.lang.VirtualThread",
    "java.lang.ProcessHandleImpl",
    "java.lang.UNIXProcess",
    "jdk.internal.logger.BootstrapLogger",
    "sun.nio.ch.Poller",
    "sun.rmi.",
    "com.sun.jmx.remote."
  };

  /** Below these lies only the line that started the container, which all its pools share. */
  private static final String[] CONTAINERS = {
    "org.springframework.beans.factory.",
    "org.springframework.context.support.",
    "org.springframework.boot.SpringApplication"
  };

  private @Nullable StackTraceElement creator;
  private final @Nullable StackTraceElement application;
  private boolean jdkInternal;
  private boolean oneThread;

  /** Takes the frames innermost first. */
  public CreationStack(StackTraceElement[] frames, Class<?> poolClass) {
    findCreator(frames, poolClass);
    application = jdkInternal ? null : findApplication(frames, poolClass);
  }

  private static @Nullable StackTraceElement findApplication(
      StackTraceElement[] frames, Class<?> poolClass) {
    for (StackTraceElement frame : frames) {
      if (Packages.startsWithAny(frame.getClassName(), CONTAINERS)) {
        return null;
      } else if (Packages.isApplications(frame.getClassName()) && !constructs(frame, poolClass)) {
        return frame;
      }
    }
    return null;
  }

  private void findCreator(StackTraceElement[] frames, Class<?> poolClass) {
    for (StackTraceElement frame : frames) {
      String className = frame.getClassName();
      if (Packages.isOurs(className) || constructs(frame, poolClass)) {
        continue;
      }
      if (!Packages.isJdk(className)) {
        creator = frame;
        return;
      } else if (className.equals("java.util.concurrent.Executors")) {
        oneThread |= frame.getMethodName().startsWith("newSingleThread");
      } else if (Packages.startsWithAny(className, FRAGILE_JDK_CLASSES) && !carriesCaller(frame)) {
        creator = frame;
        jdkInternal = true;
        return;
      } else if (creator == null && !className.startsWith("java.util.concurrent.Pooltune")) {
        // The JDK's own frame serves on a thread that has no other.
        creator = frame;
      }
    }
  }

  /** The frame that made the pool, which may be a library's. */
  public @Nullable StackTraceElement creator() {
    return creator;
  }

  /** The application's frame that asked for the pool; null if a container did. */
  public @Nullable StackTraceElement application() {
    return application;
  }

  public boolean isJdkInternal() {
    return jdkInternal;
  }

  /** Whether one of the {@code Executors.newSingleThread...} methods made the pool. */
  public boolean promisesOneThread() {
    return oneThread;
  }

  /** A frame as a stack trace shows it, without the loader and module that newer JDKs add. */
  public static String describe(StackTraceElement frame) {
    String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
    String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
    return frame.getClassName() + "." + frame.getMethodName() + "(" + file + line + ")";
  }

  /** Like {@code OrderService.start}, without the parts that compilers and proxies make up. */
  public static String shortName(String className, String methodName) {
    String simpleName = className.substring(className.lastIndexOf('.') + 1);
    int generated = simpleName.indexOf("$$");
    StringBuilder name = new StringBuilder();
    for (String part :
        (generated > 0 ? simpleName.substring(0, generated) : simpleName).split("\\$", -1)) {
      if (!part.isEmpty() && !Character.isDigit(part.charAt(0))) {
        name.append(part).append('.');
      }
    }
    return name.append(sourceName(methodName)).toString();
  }

  private static String sourceName(String methodName) {
    if (methodName.equals("<init>")) {
      return "new";
    } else if (methodName.equals("<clinit>")) {
      return "static";
    }
    String name = methodName.startsWith("lambda$") ? methodName.substring(7) : methodName;
    int suffix = name.indexOf('$');
    return suffix > 0 ? name.substring(0, suffix) : name;
  }

  /** This frame lies under all code on a virtual thread, the application's too. */
  private static boolean carriesCaller(StackTraceElement frame) {
    return frame.getClassName().startsWith("java.lang.VirtualThread")
        && frame.getMethodName().startsWith("run");
  }

  private static boolean constructs(StackTraceElement frame, Class<?> poolClass) {
    if (!frame.getMethodName().equals("<init>")) {
      return false;
    }
    for (Class<?> type = poolClass; type != null; type = type.getSuperclass()) {
      if (type.getName().equals(frame.getClassName())) {
        return true;
      }
    }
    return false;
  }
}
