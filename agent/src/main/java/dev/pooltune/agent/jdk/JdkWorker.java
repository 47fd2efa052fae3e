package dev.pooltune.agent.jdk;

import static dev.pooltune.agent.bytecode.Members.rethrow;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.engine.PoolHost;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Runs one of our workers inside one of the JDK's {@code Worker} objects, as its first task.
 *
 * <p>So the thread factory is given the class that it always got, the thread's stack begins as it
 * always did, and whoever reads {@code workers} or {@code Worker.this$0} finds what they expect.
 */
final class JdkWorker implements PoolHost.WorkerThread {
  static final Class<?> WORKER = Members.type("java.util.concurrent.ThreadPoolExecutor$Worker");
  static final Field THREAD = Members.field(WORKER, "thread");

  private static final Field FIRST_TASK = Members.field(WORKER, "firstTask");
  private static final Constructor<?> NEW_WORKER;

  /** Since JDK 21 a pool starts its threads in a container, by which thread dumps group them. */
  private static final @Nullable Field CONTAINER =
      Members.optionalField(ThreadPoolExecutor.class, "container");

  private static final @Nullable Method START_IN_CONTAINER;

  static {
    try {
      NEW_WORKER = WORKER.getDeclaredConstructor(ThreadPoolExecutor.class, Runnable.class);
      NEW_WORKER.setAccessible(true);
      START_IN_CONTAINER =
          CONTAINER == null ? null : CONTAINER.getType().getMethod("start", Thread.class);
    } catch (NoSuchMethodException unknownJdk) {
      throw new LinkageError(unknownJdk.getMessage(), unknownJdk);
    }
  }

  private final ThreadPoolExecutor pool;
  private final Object jdkWorker;
  private final @Nullable Thread thread;

  JdkWorker(ThreadPoolExecutor pool, Runnable worker) {
    this.pool = pool;
    try {
      jdkWorker = NEW_WORKER.newInstance(pool, worker);
    } catch (ReflectiveOperationException failure) {
      throw rethrow(causeOf(failure));
    }
    thread = Members.read(THREAD, jdkWorker);
  }

  /** Fails now, while the pool can still be left alone, if this JDK lacks what this class needs. */
  static void verify() {}

  static Runnable ourWorkerIn(Object jdkWorker) {
    return Members.read(FIRST_TASK, jdkWorker);
  }

  @Override
  public @Nullable Thread thread() {
    return thread;
  }

  @Override
  public void start(Thread made) {
    if (CONTAINER == null || START_IN_CONTAINER == null) {
      made.start();
      return;
    }
    try {
      START_IN_CONTAINER.invoke(Members.read(CONTAINER, pool), made);
    } catch (ReflectiveOperationException failure) {
      throw rethrow(causeOf(failure));
    }
  }

  @Override
  public void added() {
    ExecutorFields.workers(pool).add(jdkWorker);
  }

  @Override
  public void removed() {
    ExecutorFields.workers(pool).remove(jdkWorker);
  }

  static void closeContainer(ThreadPoolExecutor pool) {
    if (CONTAINER != null) {
      try {
        Members.<AutoCloseable>read(CONTAINER, pool).close();
      } catch (Exception failure) {
        throw rethrow(failure);
      }
    }
  }

  private static Throwable causeOf(ReflectiveOperationException failure) {
    return failure instanceof InvocationTargetException
        ? ((InvocationTargetException) failure).getTargetException()
        : failure;
  }
}
