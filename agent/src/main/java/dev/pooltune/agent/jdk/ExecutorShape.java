package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassShape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code ThreadPoolExecutor} that we know, from JDK 8 to 25. */
final class ExecutorShape {
  static final String EXECUTOR = "java/util/concurrent/ThreadPoolExecutor";
  static final String WORKER = EXECUTOR + "$Worker";
  static final String EXECUTE = "execute(Ljava/lang/Runnable;)V";
  static final String REJECT = "reject(Ljava/lang/Runnable;)V";
  static final String RUN_WORKER = "runWorker(L" + WORKER + ";)V";
  static final String GET_TASK = "getTask()Ljava/lang/Runnable;";
  static final String FULL_CONSTRUCTOR =
      "<init>(IIJLjava/util/concurrent/TimeUnit;Ljava/util/concurrent/BlockingQueue;"
          + "Ljava/util/concurrent/ThreadFactory;Ljava/util/concurrent/RejectedExecutionHandler;)V";

  /** The methods of {@code PooltuneEngine}. */
  static final List<String> HANDED_OVER =
      Arrays.asList(
          EXECUTE,
          RUN_WORKER,
          GET_TASK,
          "addWorker(Ljava/lang/Runnable;Z)Z",
          "interruptIdleWorkers(Z)V",
          "shutdown()V",
          "shutdownNow()Ljava/util/List;",
          "tryTerminate()V",
          "getActiveCount()I",
          "getLargestPoolSize()I",
          "getTaskCount()J",
          "getCompletedTaskCount()J",
          "toString()Ljava/lang/String;");

  /** The setters of {@code PooltuneWatcher}. */
  static final List<String> SETTERS =
      Arrays.asList(
          "setCorePoolSize(I)V",
          "setMaximumPoolSize(I)V",
          "setKeepAliveTime(JLjava/util/concurrent/TimeUnit;)V",
          "allowCoreThreadTimeOut(Z)V",
          "setRejectedExecutionHandler(Ljava/util/concurrent/RejectedExecutionHandler;)V");

  private static final List<String> OTHERS_NEEDED =
      Arrays.asList(FULL_CONSTRUCTOR, REJECT, "onShutdown()V");

  private static final List<String> FIELDS =
      Arrays.asList(
          "ctl:Ljava/util/concurrent/atomic/AtomicInteger;",
          "workQueue:Ljava/util/concurrent/BlockingQueue;",
          "mainLock:Ljava/util/concurrent/locks/ReentrantLock;",
          "workers:Ljava/util/HashSet;",
          "termination:Ljava/util/concurrent/locks/Condition;",
          "largestPoolSize:I",
          "completedTaskCount:J",
          "threadFactory:Ljava/util/concurrent/ThreadFactory;",
          "handler:Ljava/util/concurrent/RejectedExecutionHandler;",
          "keepAliveTime:J",
          "allowCoreThreadTimeOut:Z",
          "corePoolSize:I",
          "maximumPoolSize:I");

  private static final List<String> FIELDS_OF_SOME_JDKS =
      Arrays.asList(
          "acc:Ljava/security/AccessControlContext;",
          "container:Ljdk/internal/vm/SharedThreadContainer;");

  /** Methods that use the JDK's workers, and either stay true or are reached only by its engine. */
  private static final List<String> OTHER_USERS_OF_WORKERS =
      Arrays.asList(
          FULL_CONSTRUCTOR,
          "getPoolSize()I",
          "checkShutdownAccess()V",
          "interruptWorkers()V",
          "addWorkerFailed(L" + WORKER + ";)V",
          "processWorkerExit(L" + WORKER + ";Z)V");

  private ExecutorShape() {}

  /** The first way in which a class differs from the one that we know, or null. */
  static @Nullable String difference(ClassShape shape) {
    Set<String> needed = new HashSet<>(HANDED_OVER);
    needed.addAll(SETTERS);
    needed.addAll(OTHERS_NEEDED);
    for (String method : needed) {
      if (!shape.methods.containsKey(method)) {
        return "it has no method " + method;
      }
    }
    for (String field : FIELDS) {
      if (!shape.fields.contains(field)) {
        return "it has no field " + field;
      }
    }
    for (String field : shape.fields) {
      if (!FIELDS.contains(field) && !FIELDS_OF_SOME_JDKS.contains(field)) {
        return "it has a new field " + field;
      }
    }
    for (Map.Entry<String, Set<String>> method : shape.methods.entrySet()) {
      boolean known =
          needed.contains(method.getKey()) || OTHER_USERS_OF_WORKERS.contains(method.getKey());
      if (!known && usesWorkers(method.getValue())) {
        return "it has a new method " + method.getKey();
      }
    }
    return shape.atomicIntegers == 1 ? null : "its constructor has changed";
  }

  private static boolean usesWorkers(Set<String> fields) {
    return fields.contains("workers")
        || fields.contains("largestPoolSize")
        || fields.contains("completedTaskCount");
  }

  /** A method whose hand-over would skip what an earlier agent has put into it, or null. */
  static @Nullable String advisedByAnotherAgent(ClassShape shape) {
    for (String method : shape.advisedMethods) {
      if (HANDED_OVER.contains(method)) {
        return method.substring(0, method.indexOf('('));
      }
    }
    return null;
  }
}
