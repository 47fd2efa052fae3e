package dev.pooltune.core;

import dev.pooltune.core.engine.ControlWord;
import dev.pooltune.core.engine.Engine;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolHost;
import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.executor.EnginePool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.Futures;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Connects a {@link TunableThreadPoolExecutor} to its engine, in a JVM without the agent. */
final class LibraryPool implements PoolHost {
  private static final Futures FUTURES = new Futures();

  private final TunableThreadPoolExecutor executor;
  final PoolState state;
  final Engine engine;
  final EnginePool view;
  volatile RejectedExecutionHandler handler;

  LibraryPool(
      TunableThreadPoolExecutor executor,
      Limits limits,
      BlockingQueue<Runnable> queue,
      RejectedExecutionHandler handler) {
    this.executor = executor;
    this.handler = handler;
    ReentrantLock mainLock = new ReentrantLock();
    state =
        new PoolState(
            new AtomicInteger(ControlWord.RUNNING),
            mainLock,
            mainLock.newCondition(),
            limits,
            queue,
            queue instanceof TaskQueue ? (TaskQueue<Runnable>) queue : null,
            FUTURES);
    engine = new Engine(state, this);
    view = new View(engine, executor.getClass());
  }

  void register(PoolLabel label) {
    Origin origin = Origin.ofCaller(label.factory, executor.getClass());
    Origin named = label.name == null ? origin : origin.withName(label.name);
    view.managedAs(Library.registry(label.withMBean).add(executor, view, named));
    if (label.autoSize != null) {
      view.recordApplicationValue(Setting.AUTO_SIZE, Setting.AUTO_SIZE.parse(label.autoSize));
    }
  }

  /**
   * One of the application's setter calls. If it is invalid it is made again on a JDK pool with the
   * same values, which throws the running JDK's own exception.
   */
  void set(Setting setting, Object value, Consumer<ThreadPoolExecutor> sameCall) {
    if (view.applicationSets(setting, value)) {
      return;
    }
    Settings now = view.settings();
    ThreadPoolExecutor twin =
        new ThreadPoolExecutor(
            0,
            now.maximumPoolSize(),
            now.keepAliveNanos(),
            TimeUnit.NANOSECONDS,
            new SynchronousQueue<>(),
            worker -> null);
    twin.setCorePoolSize(now.corePoolSize());
    twin.allowCoreThreadTimeOut(now.allowCoreThreadTimeOut());
    sameCall.accept(twin);
    // Another thread has changed the pool since the refusal.
    throw new IllegalArgumentException();
  }

  @Override
  public WorkerThread newWorkerThread(Runnable worker) {
    Thread made = executor.getThreadFactory().newThread(worker);
    return new WorkerThread() {
      @Override
      public @Nullable Thread thread() {
        return made;
      }

      @Override
      public void start(Thread thread) {
        thread.start();
      }
    };
  }

  @Override
  public @Nullable Runnable awaitTask() {
    return engine.awaitTask();
  }

  @Override
  public void beforeExecute(Thread thread, Runnable task) {
    executor.callBeforeExecute(thread, task);
  }

  @Override
  public void afterExecute(Runnable task, @Nullable Throwable failure) {
    executor.callAfterExecute(task, failure);
  }

  @Override
  public boolean remove(Runnable task) {
    return executor.remove(task);
  }

  @Override
  public void reject(Runnable task) {
    view.rejecting(handler).rejectedExecution(task, executor);
  }

  @Override
  public boolean hasCustomHandler() {
    return RejectionPolicy.of(handler).isCustom();
  }

  @Override
  @SuppressWarnings("removal")
  public void checkShutdownAccess() {
    SecurityManager security = System.getSecurityManager();
    if (security != null) {
      security.checkPermission(new RuntimePermission("modifyThread"));
      state.workers.snapshots().forEach(worker -> security.checkAccess(worker.thread()));
    }
  }

  @Override
  public void terminating() {
    view.terminating();
  }

  @Override
  public void terminated() {
    executor.callTerminated();
  }

  private final class View extends EnginePool {
    View(Engine engine, Class<?> poolClass) {
      super(engine, poolClass);
    }

    @Override
    protected RejectedExecutionHandler handler() {
      return handler;
    }

    @Override
    protected void installHandler(RejectedExecutionHandler newHandler) {
      handler = newHandler;
    }
  }
}
