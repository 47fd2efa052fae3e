package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.executor.ExecutorPool;
import dev.pooltune.core.settings.Setting;
import java.util.concurrent.PooltuneWatcher;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes what the application does to a pool on to the pool's view. */
@SuppressWarnings("ReferenceEquality") // A spy is told from its original by identity.
class SetterWatcher extends PooltuneWatcher {
  private final ThreadPoolExecutor owner;
  private final ExecutorPool view;

  SetterWatcher(ThreadPoolExecutor owner, ExecutorPool view) {
    this.owner = owner;
    this.view = view;
  }

  @Override
  public boolean setCorePoolSize(ThreadPoolExecutor pool, int size) {
    return set(pool, Setting.CORE_POOL_SIZE, size);
  }

  @Override
  public boolean setMaximumPoolSize(ThreadPoolExecutor pool, int size) {
    return set(pool, Setting.MAXIMUM_POOL_SIZE, size);
  }

  @Override
  public boolean setKeepAliveTime(ThreadPoolExecutor pool, long time, @Nullable TimeUnit unit) {
    if (time < 0 || unit == null || !set(pool, Setting.KEEP_ALIVE_TIME, unit.toNanos(time))) {
      return false;
    }
    if (time == 0) {
      // The JDK asks this in its check, and a subclass can see the call.
      boolean unused = pool.allowsCoreThreadTimeOut();
    }
    return true;
  }

  @Override
  public boolean allowCoreThreadTimeOut(ThreadPoolExecutor pool, boolean allow) {
    return set(pool, Setting.ALLOW_CORE_THREAD_TIME_OUT, allow);
  }

  @Override
  public boolean setRejectedExecutionHandler(
      ThreadPoolExecutor pool, @Nullable RejectedExecutionHandler handler) {
    return pool == owner && handler != null && view.applicationSetsHandler(handler);
  }

  private boolean set(ThreadPoolExecutor pool, Setting setting, Object value) {
    if (pool == owner) {
      return view.applicationSets(setting, value);
    }
    spySets(setting, value);
    return false;
  }

  /** A spy has its own copy of the pool's fields, which the JDK's code is about to set. */
  void spySets(Setting setting, Object value) {}

  @Override
  public RejectedExecutionHandler rejecting(RejectedExecutionHandler handler) {
    return view.rejecting(handler);
  }

  @Override
  public void submitted() {
    view.rejections().submitted();
  }

  /** Withdrawing the MBean runs the host's listeners, so it waits until the pool is not locked. */
  @Override
  public void terminating() {
    try {
      if (!ExecutorFields.mainLock(owner).isHeldByCurrentThread()) {
        view.terminating();
      }
    } catch (VirtualMachineError | LinkageError noRoom) {
      // The pool must still terminate. Our thread withdraws its MBean a moment later.
    }
  }

  @Override
  public void triedToTerminate() {
    if (view.runState() == RunState.TERMINATED) {
      terminating();
    }
  }
}
