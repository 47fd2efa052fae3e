package dev.pooltune.core.diagnosis;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the JVM can tell about a worker's thread. */
final class Threads {
  static final long NO_CLOCK = -1;

  private static final Pattern JDK_OR_OURS =
      Pattern.compile("(java|javax|jdk|sun|dev\\.pooltune\\.(agent|core))\\.");

  /** A sleep, a child process, or a socket, for which a virtual thread parks. */
  private static final Pattern WAITS_FOR_THE_OUTSIDE =
      Pattern.compile(
          "java\\.lang\\.(Thread\\.sleep|\\w*Process\\w*\\.waitFor)|sun\\.nio\\.ch\\.Poller\\.");

  private Threads() {}

  /** The thread's stack; empty if a security manager keeps it from us. */
  static StackTraceElement[] stack(Thread thread) {
    try {
      return thread.getStackTrace();
    } catch (SecurityException forbidden) {
      return new StackTraceElement[0];
    }
  }

  /** The stack without the frames below the task, which are the same for every worker. */
  static StackTraceElement[] taskStack(Thread thread) {
    StackTraceElement[] stack = stack(thread);
    int depth = stack.length;
    while (depth > 0 && !isApplications(stack[depth - 1])) {
      depth--;
    }
    return depth == 0 ? stack : Arrays.copyOf(stack, depth);
  }

  private static boolean isApplications(StackTraceElement frame) {
    return !JDK_OR_OURS.matcher(frame.getClassName()).lookingAt();
  }

  /** The thread's name, and the innermost of the application's frames. */
  static String whereabouts(Thread thread) {
    String name = Words.plain(thread.getName());
    for (StackTraceElement frame : stack(thread)) {
      if (isApplications(frame)) {
        return name + " at " + Words.frame(frame);
      }
    }
    return name;
  }

  /** For a thread that is not RUNNABLE: whether its wait ends without help from another thread. */
  static boolean waitsForTheOutside(Thread thread) {
    for (StackTraceElement frame : stack(thread)) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      if (WAITS_FOR_THE_OUTSIDE.matcher(method).lookingAt()) {
        return true;
      }
    }
    return false;
  }

  /** Whether it runs Java code or waits for a CPU. A thread that reads a socket is RUNNABLE too. */
  static boolean isComputing(Thread thread) {
    if (thread.getState() != Thread.State.RUNNABLE) {
      return false;
    }
    ThreadMXBean bean = Management.BEAN;
    ThreadInfo info = bean == null ? null : bean.getThreadInfo(thread.getId());
    if (info != null) {
      return info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
    }
    StackTraceElement[] stack = stack(thread);
    return stack.length == 0 || !stack[0].isNativeMethod();
  }

  /** The CPU time used so far, or {@link #NO_CLOCK}, as for a virtual thread. */
  static long cpuNanos(Thread thread) {
    ThreadMXBean bean = Management.BEAN;
    return bean != null && bean.isThreadCpuTimeSupported()
        ? bean.getThreadCpuTime(thread.getId())
        : NO_CLOCK;
  }

  /** Loads the JDK's management classes when first used, which only a backlog leads to. */
  private static final class Management {
    static final @Nullable ThreadMXBean BEAN = find();

    private static @Nullable ThreadMXBean find() {
      try {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        // Fails now if a security manager would refuse the later calls.
        bean.getThreadInfo(Thread.currentThread().getId());
        return bean;
      } catch (LinkageError | SecurityException unavailable) {
        return null;
      }
    }
  }
}
