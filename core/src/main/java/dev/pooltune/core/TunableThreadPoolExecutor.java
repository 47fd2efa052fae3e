package dev.pooltune.core;

import dev.pooltune.core.engine.ControlWord;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolCount;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.settings.Setting;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadPoolExecutor} that runs on pooltune's engine and can be inspected and tuned as the
 * MBean {@code pooltune:type=ThreadPool,name=<name>}, with or without the agent.
 *
 * <pre>{@code
 * ExecutorService mail =
 *     TunableThreadPoolExecutor.builder().name("mail").corePoolSize(4).queueCapacity(500).build();
 * }</pre>
 *
 * <p>Making one creates the platform MBean server, unless the builder's {@link PoolBuilder#jmx}
 * says otherwise. The MBean goes when the pool terminates or is collected.
 */
public class TunableThreadPoolExecutor extends ThreadPoolExecutor {
  /**
   * Null under the agent, where the inherited methods already lead to the same engine. Arguments
   * that are never valid go to those methods too, which throw the running JDK's own exception.
   */
  private final @Nullable LibraryPool own;

  /** As {@link ThreadPoolExecutor}'s constructor, with the default thread factory and policy. */
  public TunableThreadPoolExecutor(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory(),
        new AbortPolicy());
  }

  /** As {@link ThreadPoolExecutor}'s constructor, with the default policy. */
  public TunableThreadPoolExecutor(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        threadFactory,
        new AbortPolicy());
  }

  /** As {@link ThreadPoolExecutor}'s constructor, with the default thread factory. */
  public TunableThreadPoolExecutor(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      RejectedExecutionHandler handler) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveTime,
        unit,
        workQueue,
        Executors.defaultThreadFactory(),
        handler);
  }

  /** As {@link ThreadPoolExecutor}'s constructor. */
  @SuppressWarnings("this-escape") // Nothing overridable is called before the first task.
  public TunableThreadPoolExecutor(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveTime,
      TimeUnit unit,
      BlockingQueue<Runnable> workQueue,
      ThreadFactory threadFactory,
      RejectedExecutionHandler handler) {
    super(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, handler);
    PoolLabel label =
        threadFactory instanceof PoolLabel
            ? (PoolLabel) threadFactory
            : new PoolLabel(threadFactory, null, true, null);
    super.setThreadFactory(label.factory);
    if (Library.agentIsInstalled()) {
      own = null;
      if (label.withMBean) {
        Library.createMBeanServer();
      }
    } else {
      Limits limits = new Limits(corePoolSize, maximumPoolSize, unit.toNanos(keepAliveTime));
      own = new LibraryPool(this, limits, workQueue, handler);
      own.register(label);
    }
  }

  /** Starts describing a pool. */
  public static PoolBuilder builder() {
    return new PoolBuilder();
  }

  @Override
  public void execute(Runnable command) {
    if (own == null || command == null) {
      super.execute(command);
    } else {
      own.engine.execute(command);
      own.view.rejections().submitted();
    }
  }

  @Override
  public void shutdown() {
    if (own == null) {
      super.shutdown();
    } else {
      own.engine.lifecycle().shutdown();
    }
  }

  @Override
  public List<Runnable> shutdownNow() {
    return own == null ? super.shutdownNow() : own.engine.lifecycle().shutdownNow();
  }

  @Override
  public boolean isShutdown() {
    return own == null ? super.isShutdown() : runState(own) != RunState.RUNNING;
  }

  @Override
  public boolean isTerminating() {
    if (own == null) {
      return super.isTerminating();
    }
    RunState state = runState(own);
    return state != RunState.RUNNING && state != RunState.TERMINATED;
  }

  @Override
  public boolean isTerminated() {
    return own == null ? super.isTerminated() : runState(own) == RunState.TERMINATED;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return own == null
        ? super.awaitTermination(timeout, unit)
        : own.engine.lifecycle().awaitTermination(unit.toNanos(timeout));
  }

  @Override
  public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
    if (own == null || handler == null) {
      super.setRejectedExecutionHandler(handler);
    } else {
      own.view.applicationSetsHandler(handler);
    }
  }

  @Override
  public RejectedExecutionHandler getRejectedExecutionHandler() {
    return own == null ? super.getRejectedExecutionHandler() : own.handler;
  }

  @Override
  public void setCorePoolSize(int size) {
    if (own == null) {
      super.setCorePoolSize(size);
    } else {
      own.set(Setting.CORE_POOL_SIZE, size, jdk -> jdk.setCorePoolSize(size));
    }
  }

  @Override
  public int getCorePoolSize() {
    return own == null ? super.getCorePoolSize() : own.state.limits.corePoolSize;
  }

  @Override
  public void setMaximumPoolSize(int size) {
    if (own == null) {
      super.setMaximumPoolSize(size);
    } else {
      own.set(Setting.MAXIMUM_POOL_SIZE, size, jdk -> jdk.setMaximumPoolSize(size));
    }
  }

  @Override
  public int getMaximumPoolSize() {
    return own == null ? super.getMaximumPoolSize() : own.state.limits.maximumPoolSize;
  }

  @Override
  public void setKeepAliveTime(long time, TimeUnit unit) {
    if (own == null || time < 0 || unit == null) {
      super.setKeepAliveTime(time, unit);
    } else {
      if (time == 0) {
        // The JDK asks this in its check, and a subclass can see the call.
        boolean unused = allowsCoreThreadTimeOut();
      }
      own.set(Setting.KEEP_ALIVE_TIME, unit.toNanos(time), jdk -> jdk.setKeepAliveTime(time, unit));
    }
  }

  @Override
  public long getKeepAliveTime(TimeUnit unit) {
    return own == null
        ? super.getKeepAliveTime(unit)
        : unit.convert(own.state.limits.keepAliveNanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void allowCoreThreadTimeOut(boolean allow) {
    if (own == null) {
      super.allowCoreThreadTimeOut(allow);
    } else {
      own.set(Setting.ALLOW_CORE_THREAD_TIME_OUT, allow, jdk -> jdk.allowCoreThreadTimeOut(allow));
    }
  }

  @Override
  public boolean allowsCoreThreadTimeOut() {
    return own == null ? super.allowsCoreThreadTimeOut() : own.state.limits.allowCoreThreadTimeOut;
  }

  @Override
  public boolean prestartCoreThread() {
    return own == null ? super.prestartCoreThread() : own.engine.addWorker(null, true);
  }

  @Override
  public int prestartAllCoreThreads() {
    return own == null ? super.prestartAllCoreThreads() : own.view.prestartCoreThreads();
  }

  @Override
  public boolean remove(Runnable task) {
    boolean removed = super.remove(task);
    if (own != null) {
      own.engine.lifecycle().tryTerminate();
    }
    return removed;
  }

  @Override
  public void purge() {
    super.purge();
    if (own != null) {
      own.engine.lifecycle().tryTerminate();
    }
  }

  @Override
  public int getPoolSize() {
    return own == null ? super.getPoolSize() : (int) PoolCount.POOL_SIZE.of(own.state);
  }

  @Override
  public int getActiveCount() {
    return own == null ? super.getActiveCount() : (int) PoolCount.ACTIVE.of(own.state);
  }

  @Override
  public int getLargestPoolSize() {
    return own == null
        ? super.getLargestPoolSize()
        : (int) PoolCount.LARGEST_POOL_SIZE.of(own.state);
  }

  @Override
  public long getTaskCount() {
    return own == null ? super.getTaskCount() : PoolCount.ALL_TASKS.of(own.state);
  }

  @Override
  public long getCompletedTaskCount() {
    return own == null ? super.getCompletedTaskCount() : PoolCount.COMPLETED_TASKS.of(own.state);
  }

  @Override
  public String toString() {
    return own == null ? super.toString() : PoolCount.describe(this, own.state);
  }

  private static RunState runState(LibraryPool pool) {
    return ControlWord.runState(pool.state.control.get());
  }

  // The hooks are protected members of another package, so only this class can call them.

  final void callBeforeExecute(Thread thread, Runnable task) {
    beforeExecute(thread, task);
  }

  final void callAfterExecute(Runnable task, @Nullable Throwable failure) {
    afterExecute(task, failure);
  }

  final void callTerminated() {
    terminated();
  }
}
