package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.lang.reflect.Method;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The view of a pool through the public methods of {@code ThreadPoolExecutor}, called by name. As
 * it stands it serves a JDK whose class we do not know. Libraries' copies of that class extend it.
 */
public class PublicPool extends ForeignPool {
  private volatile boolean hasCustomHandler;

  protected PublicPool(String engine, Object executor, Thread worker) {
    super(engine, executor, worker);
    HostMembers.require(executor, 0, "prestartAllCoreThreads");
    HostMembers.require(
        executor, 1, "setCorePoolSize", "setMaximumPoolSize", "allowCoreThreadTimeOut");
    HostMembers.require(executor, 2, "setKeepAliveTime");
  }

  /** The view of one of the JDK's own pools, whose workers take after {@code likeSubmitter}. */
  static PublicPool of(ThreadPoolExecutor pool, Thread likeSubmitter) {
    PublicPool view =
        new PublicPool("jdk", pool, likeSubmitter) {
          @Override
          public @Nullable String workerThreadName() {
            return null;
          }
        };
    view.tick();
    return view;
  }

  /** Whether the getters are the JDK's. A subclass's would run before its constructor has. */
  static boolean canServe(ThreadPoolExecutor pool) {
    try {
      for (Method method : ThreadPoolExecutor.class.getMethods()) {
        String name = method.getName();
        if (name.startsWith("get") || name.startsWith("is") || name.startsWith("allows")) {
          Method inForce = pool.getClass().getMethod(name, method.getParameterTypes());
          if (!inForce.getDeclaringClass().getName().startsWith("java.")) {
            return false;
          }
        }
      }
      return true;
    } catch (NoSuchMethodException impossible) {
      return false;
    }
  }

  @Override
  public void tick() {
    super.tick();
    hasCustomHandler = rejectionPolicy().isCustom();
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
    return (Long) get("getCompletedTaskCount");
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    if (setting == Setting.REJECTION_POLICY && hasCustomHandler) {
      return "On this JDK the application's own rejection handler could not be put back.";
    }
    return setting == Setting.QUEUE_CAPACITY ? "On this JDK a queue cannot be resized." : null;
  }

  @Override
  public int prestartCoreThreads() {
    return number("prestartAllCoreThreads");
  }

  @Override
  public void purge() {
    call("purge");
  }

  protected int queueCapacity() {
    return Queues.hasPlainCapacity(queue()) ? Queues.capacityOf(queue()) : UNKNOWN;
  }

  protected RejectionPolicy rejectionPolicy() {
    Object handler = get("getRejectedExecutionHandler");
    return executor() instanceof ThreadPoolExecutor
        ? RejectionPolicy.of((RejectedExecutionHandler) handler)
        : RejectionPolicy.custom(handler.getClass().getName());
  }

  @Override
  public final Settings settings() {
    return new Settings(
        number("getCorePoolSize"),
        number("getMaximumPoolSize"),
        (Long) get("getKeepAliveTime", TimeUnit.NANOSECONDS),
        (Boolean) get("allowsCoreThreadTimeOut"),
        queueCapacity(),
        rejectionPolicy());
  }

  /** Each step leaves values that are valid together, or the setters would throw. */
  @Override
  protected void write(Settings current, Settings wanted) {
    if (current.allowCoreThreadTimeOut() && !wanted.allowCoreThreadTimeOut()) {
      call("allowCoreThreadTimeOut", false);
    }
    if (current.keepAliveNanos() != wanted.keepAliveNanos()) {
      call("setKeepAliveTime", wanted.keepAliveNanos(), TimeUnit.NANOSECONDS);
    }
    if (!current.allowCoreThreadTimeOut() && wanted.allowCoreThreadTimeOut()) {
      call("allowCoreThreadTimeOut", true);
    }
    if (current.maximumPoolSize() < wanted.maximumPoolSize()) {
      call("setMaximumPoolSize", wanted.maximumPoolSize());
    }
    if (current.corePoolSize() != wanted.corePoolSize()) {
      call("setCorePoolSize", wanted.corePoolSize());
    }
    if (current.maximumPoolSize() > wanted.maximumPoolSize()) {
      call("setMaximumPoolSize", wanted.maximumPoolSize());
    }
    RejectionPolicy policy = wanted.rejectionPolicy();
    if (!policy.isCustom() && !policy.equals(current.rejectionPolicy())) {
      call("setRejectedExecutionHandler", policy.newHandler());
    }
    if (current.maximumPoolSize() < wanted.maximumPoolSize()
        || current.corePoolSize() < wanted.corePoolSize()) {
      boolean threadsFirst = queueKind() == QueueKind.THREADS_FIRST;
      startWorkersForBacklog(threadsFirst ? wanted.maximumPoolSize() : wanted.corePoolSize());
    }
  }

  /**
   * A pool starts threads only as tasks arrive, and callers who are waiting send none. The one
   * public way to start more is to make them core threads for a moment.
   */
  protected final void startWorkersForBacklog(int limit) {
    int workers = poolSize();
    int needed = workers + Math.min(limit - workers, backlog());
    if (needed <= workers) {
      return;
    }
    int core = number("getCorePoolSize");
    call("setCorePoolSize", needed);
    try {
      prestartCoreThreads();
    } finally {
      // A size that the application has set meanwhile stays.
      if (number("getCorePoolSize") == needed) {
        call("setCorePoolSize", core);
      }
    }
  }
}
