package dev.pooltune.agent.adapters;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** The view of an executor that has the methods of the JDK's pool without being one. */
abstract class JdkStylePool extends ForeignPool {
  JdkStylePool(Object executor, Thread worker) {
    super(executor, worker);
    HostMembers.require(executor, 0, "prestartAllCoreThreads");
    HostMembers.require(
        executor, 1, "setCorePoolSize", "setMaximumPoolSize", "allowCoreThreadTimeOut");
    HostMembers.require(executor, 2, "setKeepAliveTime");
  }

  abstract int queueCapacity();

  abstract RejectionPolicy rejectionPolicy();

  @Override
  public RunState runState() {
    return isCollected() ? RunState.TERMINATED : runStateOf((ExecutorService) executor());
  }

  static RunState runStateOf(ExecutorService executor) {
    if (executor.isTerminated()) {
      return RunState.TERMINATED;
    }
    return executor.isShutdown() ? RunState.SHUTDOWN : RunState.RUNNING;
  }

  @Override
  public int poolSize() {
    return number("getPoolSize");
  }

  @Override
  public int activeCount() {
    return number("getActiveCount");
  }

  @Override
  public int largestPoolSize() {
    return number("getLargestPoolSize");
  }

  @Override
  public long completedTaskCount() {
    return (Long) HostMembers.get(executor(), "getCompletedTaskCount");
  }

  @Override
  public int prestartCoreThreads() {
    return number("prestartAllCoreThreads");
  }

  @Override
  Settings read() {
    return new Settings(
        number("getCorePoolSize"),
        number("getMaximumPoolSize"),
        (Long) HostMembers.get(executor(), "getKeepAliveTime", TimeUnit.NANOSECONDS),
        flag("allowsCoreThreadTimeOut"),
        queueCapacity(),
        rejectionPolicy());
  }

  /** Each step leaves values that are valid together, or the setters would throw. */
  @Override
  void write(Settings current, Settings wanted) {
    if (current.allowCoreThreadTimeOut() && !wanted.allowCoreThreadTimeOut()) {
      call("allowCoreThreadTimeOut", false);
    }
    if (current.keepAliveNanos() != wanted.keepAliveNanos()) {
      call("setKeepAliveTime", wanted.keepAliveNanos(), TimeUnit.NANOSECONDS);
    }
    if (!current.allowCoreThreadTimeOut() && wanted.allowCoreThreadTimeOut()) {
      call("allowCoreThreadTimeOut", true);
    }
    if (current.corePoolSize() != wanted.corePoolSize()
        || current.maximumPoolSize() != wanted.maximumPoolSize()) {
      resize(current.maximumPoolSize(), wanted.corePoolSize(), wanted.maximumPoolSize());
    }
  }

  private void resize(int oldMaximum, int core, int maximum) {
    call("setMaximumPoolSize", Math.max(oldMaximum, maximum));
    try {
      // These pools start threads only as tasks arrive, and callers who are waiting send none. The
      // one public way to start more is to make them core threads for a moment.
      int limit = queueKind() == QueueKind.THREADS_FIRST ? maximum : core;
      int workers = poolSize();
      int missing = Math.min(limit - workers, queueLength());
      if (missing > 0) {
        call("setCorePoolSize", workers + missing);
        call("prestartAllCoreThreads");
      }
    } finally {
      call("setCorePoolSize", core);
      call("setMaximumPoolSize", maximum);
    }
  }
}
