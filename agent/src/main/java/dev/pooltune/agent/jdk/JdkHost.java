package dev.pooltune.agent.jdk;

import static dev.pooltune.agent.bytecode.Members.rethrow;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.engine.PoolHost;
import dev.pooltune.core.settings.RejectionPolicy;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The engine's calls into a rewritten {@link ThreadPoolExecutor}. Those to hidden methods go
 * through constant method handles, which the JIT compiler inlines and stack traces leave out.
 */
final class JdkHost implements PoolHost {
  private static final Class<?> EXECUTOR = ThreadPoolExecutor.class;
  private static final MethodHandle GET_TASK = Members.method(EXECUTOR, "getTask");
  private static final MethodHandle REJECT = Members.method(EXECUTOR, "reject", Runnable.class);
  private static final MethodHandle ON_SHUTDOWN = Members.method(EXECUTOR, "onShutdown");

  /** Gone, with the SecurityManager, since JDK 24. */
  private static final @Nullable MethodHandle CHECK_SHUTDOWN_ACCESS =
      Members.optionalMethod(EXECUTOR, "checkShutdownAccess");

  private final ThreadPoolExecutor pool;
  private final PooltunePoolSlot slot;

  JdkHost(ThreadPoolExecutor pool) {
    this.pool = pool;
    this.slot = (PooltunePoolSlot) ExecutorFields.control(pool);
  }

  @Override
  public WorkerThread newWorkerThread(Runnable worker) {
    return new JdkWorker(pool, worker);
  }

  /** Passes through the JDK's {@code getTask}, the frame by which tools know an idle worker. */
  @Override
  public @Nullable Runnable awaitTask() {
    try {
      return (Runnable) GET_TASK.invokeExact(pool);
    } catch (OutOfMemoryError handleNeededMemory) {
      // The frame is not worth a worker.
      return Objects.requireNonNull(slot.engine).getTask(pool);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
  }

  @Override
  public void beforeExecute(Thread thread, Runnable task) {
    PooltunePoolSlot.beforeExecute(pool, thread, task);
  }

  @Override
  public void afterExecute(Runnable task, @Nullable Throwable failure) {
    PooltunePoolSlot.afterExecute(pool, task, failure);
  }

  @Override
  public boolean remove(Runnable task) {
    return pool.remove(task);
  }

  @Override
  public void reject(Runnable task) {
    try {
      REJECT.invokeExact(pool, task);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
  }

  @Override
  public boolean hasCustomHandler() {
    return RejectionPolicy.of(ExecutorFields.handler(pool)).isCustom();
  }

  @Override
  public void checkShutdownAccess() {
    if (CHECK_SHUTDOWN_ACCESS != null) {
      call(CHECK_SHUTDOWN_ACCESS, pool);
    }
  }

  @Override
  public void onShutdown() {
    call(ON_SHUTDOWN, pool);
  }

  @Override
  public void terminating() {
    slot.watcher.terminating();
  }

  @Override
  public void terminated() {
    PooltunePoolSlot.terminated(pool);
  }

  @Override
  public void close() {
    JdkWorker.closeContainer(pool);
  }

  static void call(MethodHandle method, ThreadPoolExecutor pool) {
    try {
      method.invokeExact(pool);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
  }
}
