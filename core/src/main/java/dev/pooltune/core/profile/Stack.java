package dev.pooltune.core.profile;

import dev.pooltune.core.naming.CreationStack;
import dev.pooltune.core.naming.Packages;
import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One thread at one moment. Its frames can keep a class loader alive, so only text that is made
 * from it is kept.
 */
public final class Stack {
  static final long NO_OWNER = -1;
  private static final int EXCERPT_FRAMES = 6;

  /** Where other engines' threads wait for work, or for connections. */
  private static final List<String> IDLE_METHODS =
      Arrays.asList(
          "java.util.concurrent.ForkJoinPool.awaitWork",
          "org.eclipse.jetty.io.ManagedSelector$SelectorProducer.select",
          "org.eclipse.jetty.server.AbstractConnector$Acceptor.run",
          "org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.idleJobPoll",
          "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread.reservedWait",
          "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread.waitForTask",
          "org.jboss.threads.EnhancedQueueExecutor$PoolThreadNode.park");

  /** Workers' loops that are idle when they have parked the thread themselves. */
  private static final List<String> PARKING_LOOPS =
      Arrays.asList(
          "java.util.concurrent.ForkJoinPool.runWorker",
          "org.jboss.threads.EnhancedQueueExecutor$ThreadBody.run");

  /** Those of the task, innermost first. The worker's loop beneath them is left out. */
  public final List<StackTraceElement> frames = new ArrayList<>();

  public final Thread.State state;

  /** Whether the thread is a worker between two tasks. */
  final boolean idle;

  /** The class of the monitor or lock that the thread waits for. */
  final @Nullable String lockClass;

  final long lockOwnerId;

  public Stack(
      StackTraceElement[] all, Thread.State state, @Nullable String lockClass, long lockOwnerId) {
    this.state = state;
    this.lockClass = lockClass;
    this.lockOwnerId = lockOwnerId;
    // A wait in our own bookkeeping is no part of a task, and nothing that an operator can mend.
    boolean awaitsTask =
        all.length == 0
            || (state == Thread.State.BLOCKED && Packages.isOurs(all[0].getClassName()));
    boolean parks = false;
    for (StackTraceElement frame : all) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      awaitsTask |= parks && PARKING_LOOPS.contains(method);
      parks = frame.getClassName().equals("java.util.concurrent.locks.LockSupport");
      if (frame.getMethodName().equals("runWorker")) {
        break;
      }
      awaitsTask |= fetchesTask(frame) || IDLE_METHODS.contains(method);
      // The JVM's classes for lambdas and method handles have no source, and say nothing.
      if (frame.getClassName().indexOf('/') < 0) {
        frames.add(frame);
      }
    }
    idle = awaitsTask;
    int end = frames.size();
    while (end > 0 && isPlumbing(frames.get(end - 1))) {
      end--;
    }
    frames.subList(end == 0 ? frames.size() : end, frames.size()).clear();
  }

  private static boolean fetchesTask(StackTraceElement frame) {
    if (isNettys(frame)) {
      String method = frame.getMethodName();
      return method.equals("select")
          || method.startsWith("epollWait")
          || method.equals("takeTask")
          || frame.getClassName().endsWith(".LocalIoHandler");
    } else if (frame.getClassName().endsWith(".CoroutineScheduler$Worker")) {
      return frame.getMethodName().equals("tryPark");
    }
    return Packages.isOurs(frame.getClassName())
        ? frame.getMethodName().equals("awaitTask")
        : frame.getMethodName().equals("getTask")
            && frame.getClassName().endsWith(".ThreadPoolExecutor");
  }

  /** Also true of a copy that was moved into another package. */
  private static boolean isNettys(StackTraceElement frame) {
    return frame.getClassName().contains("io.netty.");
  }

  private static boolean isPlumbing(StackTraceElement frame) {
    return Packages.isJdk(frame.getClassName()) || Packages.isOurs(frame.getClassName());
  }

  /** Whether it runs Java code, or waits for a CPU. A thread in a socket read is RUNNABLE too. */
  boolean runsJavaCode() {
    return state == Thread.State.RUNNABLE
        && (frames.isEmpty() || !frames.get(0).isNativeMethod() || callsNettysSocket());
  }

  /** Those never block, so the time in them is the kernel's work. */
  private boolean callsNettysSocket() {
    return frames.stream()
        .filter(frame -> !isPlumbing(frame))
        .limit(1)
        .anyMatch(frame -> isNettys(frame) && frames.stream().noneMatch(Stack::looksUpHost));
  }

  private static boolean looksUpHost(StackTraceElement frame) {
    return frame.getClassName().startsWith("java.net.Inet");
  }

  /** The frames inside the application's innermost call; all of them if it has made none. */
  List<StackTraceElement> insideCall() {
    int depth = 0;
    while (depth < frames.size() && !Packages.isApplications(frames.get(depth).getClassName())) {
      depth++;
    }
    return frames.subList(0, depth);
  }

  /** The application's innermost frame, or else the innermost of a library. */
  @Nullable StackTraceElement caller() {
    int depth = insideCall().size();
    return depth < frames.size()
        ? frames.get(depth)
        : frames.stream().filter(frame -> !isPlumbing(frame)).findFirst().orElse(null);
  }

  /**
   * The kind of task, like {@code Reports.renderPdf}: the application's outermost frame that does
   * more than pass the work on.
   */
  String taskName() {
    StackTraceElement named = null;
    for (int depth = frames.size() - 1; depth >= 0; depth--) {
      if (Packages.isApplications(frames.get(depth).getClassName())) {
        named = frames.get(depth);
        if (!passesOn(depth)) {
          break;
        }
      }
    }
    named = named == null ? caller() : named;
    return named == null ? "unknown" : shortName(named);
  }

  /** Whether the frame is a lambda, a proxy, a servlet filter or a wrapper around another task. */
  private boolean passesOn(int depth) {
    StackTraceElement frame = frames.get(depth);
    String method = frame.getMethodName();
    return method.contains("$")
        || method.startsWith("doFilter")
        || frame.getClassName().contains("$$")
        || (isTaskEntry(frame) && depth > 0 && isTaskEntry(frames.get(depth - 1)));
  }

  private static boolean isTaskEntry(StackTraceElement frame) {
    String method = frame.getMethodName();
    return Arrays.asList("run", "call").contains(method) || method.startsWith("lambda$");
  }

  static String shortName(StackTraceElement frame) {
    return CreationStack.shortName(frame.getClassName(), frame.getMethodName());
  }

  /** The innermost frames, and those from the application's innermost call outwards. */
  String excerpt() {
    int call = insideCall().size();
    StringJoiner lines = new StringJoiner("\n");
    boolean skipping = false;
    for (int depth = 0; depth < frames.size(); depth++) {
      boolean shown = depth < EXCERPT_FRAMES || (depth >= call && depth < call + EXCERPT_FRAMES);
      if (shown || !skipping) {
        lines.add(shown ? HostText.oneLine(CreationStack.describe(frames.get(depth))) : "...");
      }
      skipping = !shown;
    }
    return lines.toString();
  }

  /** The frames as flame-graph tools read them: outermost first, between semicolons. */
  String collapsed() {
    StringBuilder line = new StringBuilder();
    for (int depth = frames.size() - 1; depth >= 0; depth--) {
      String method = frames.get(depth).getClassName() + "." + frames.get(depth).getMethodName();
      line.append(method.replace(';', '_').replace(' ', '_')).append(depth > 0 ? ";" : "");
    }
    return line.toString();
  }
}
