package java.util.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * Hears what the application does to a managed pool, on either engine. This class itself ignores
 * everything. A setter returns true if it has dealt with the call, and false to let the JDK's code
 * run, which is also how a bad value gets the running JDK's own exception.
 */
public class PooltuneWatcher {
  public static final PooltuneWatcher NONE = new PooltuneWatcher();

  protected PooltuneWatcher() {}

  public boolean setCorePoolSize(ThreadPoolExecutor pool, int size) {
    return false;
  }

  public boolean setMaximumPoolSize(ThreadPoolExecutor pool, int size) {
    return false;
  }

  public boolean setKeepAliveTime(ThreadPoolExecutor pool, long time, @Nullable TimeUnit unit) {
    return false;
  }

  public boolean allowCoreThreadTimeOut(ThreadPoolExecutor pool, boolean allow) {
    return false;
  }

  public boolean setRejectedExecutionHandler(
      ThreadPoolExecutor pool, @Nullable RejectedExecutionHandler handler) {
    return false;
  }

  /** Returns what to call in place of the pool's handler, for one task. */
  public RejectedExecutionHandler rejecting(RejectedExecutionHandler handler) {
    return handler;
  }

  /** The JDK's {@code execute} is returning. */
  public void submitted() {}

  /** The JDK's engine has reserved a place for a worker, and is about to make its thread. */
  public void addingWorker() {}

  /** The JDK's engine has found nothing left to do, and is about to lock the pool and end it. */
  public void terminating() {}

  /** The JDK's engine has looked whether the pool can end, which it may have done. */
  public void triedToTerminate() {}
}
