package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.executor.QueueBackedPool;
import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.lang.reflect.Method;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The view of a pool on a JDK whose class we do not know, through its public methods alone. It
 * holds the pool weakly.
 */
final class PublicPool extends QueueBackedPool {
  private final WeakExecutor pool;
  private final ThreadTraits submitter;
  private volatile @Nullable Settings wanted;

  PublicPool(ThreadPoolExecutor pool, Thread likeSubmitter) {
    this.pool = new WeakExecutor(pool);
    this.submitter = ThreadTraits.of(likeSubmitter);
  }

  /** Whether the getters are the JDK's. A subclass's would run before its constructor has. */
  static boolean canServe(ThreadPoolExecutor pool) {
    for (Method method : pool.getClass().getMethods()) {
      String name = method.getName();
      boolean used = name.startsWith("get") || name.startsWith("is") || name.startsWith("allows");
      if (used
          && !method.getDeclaringClass().getName().startsWith("java.")
          && isInherited(method)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isInherited(Method method) {
    try {
      return ThreadPoolExecutor.class.getMethod(method.getName(), method.getParameterTypes())
          != null;
    } catch (NoSuchMethodException subclassOwn) {
      return false;
    }
  }

  private ThreadPoolExecutor pool() {
    return pool.require();
  }

  @Override
  public String engine() {
    return "jdk";
  }

  @Override
  public String poolClass() {
    return pool.className;
  }

  @Override
  public RunState runState() {
    if (pool().isTerminated()) {
      return RunState.TERMINATED;
    }
    return pool().isShutdown() ? RunState.SHUTDOWN : RunState.RUNNING;
  }

  @Override
  public int poolSize() {
    return pool().getPoolSize();
  }

  @Override
  public int activeCount() {
    return pool().getActiveCount();
  }

  @Override
  public int largestPoolSize() {
    return pool().getLargestPoolSize();
  }

  @Override
  public long completedTaskCount() {
    return pool().getCompletedTaskCount();
  }

  @Override
  public Settings settings() {
    ThreadPoolExecutor executor = pool();
    return new Settings(
        executor.getCorePoolSize(),
        executor.getMaximumPoolSize(),
        executor.getKeepAliveTime(TimeUnit.NANOSECONDS),
        executor.allowsCoreThreadTimeOut(),
        Queues.hasPlainCapacity(queue()) ? Queues.capacityOf(queue()) : Pool.UNKNOWN,
        RejectionPolicy.of(executor.getRejectedExecutionHandler()));
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    if (setting == Setting.REJECTION_POLICY && settings().rejectionPolicy().isCustom()) {
      return "On this JDK the application's own rejection handler could not be put back.";
    }
    return setting == Setting.QUEUE_CAPACITY ? "On this JDK a queue cannot be resized." : null;
  }

  @Override
  public void store(Settings settings) {
    wanted = settings;
  }

  /** The order keeps each step within the JDK's rules. Only our stand-in threads take the lock. */
  @Override
  public synchronized void react(Settings before) {
    Settings settings = wanted;
    if (settings == null) {
      return;
    }
    ThreadPoolExecutor executor = pool();
    executor.setMaximumPoolSize(Math.max(settings.maximumPoolSize(), executor.getCorePoolSize()));
    executor.setCorePoolSize(settings.corePoolSize());
    executor.setMaximumPoolSize(settings.maximumPoolSize());
    if (!settings.allowCoreThreadTimeOut()) {
      executor.allowCoreThreadTimeOut(false);
    }
    executor.setKeepAliveTime(settings.keepAliveNanos(), TimeUnit.NANOSECONDS);
    executor.allowCoreThreadTimeOut(settings.allowCoreThreadTimeOut());
    RejectionPolicy policy = settings.rejectionPolicy();
    if (!policy.isCustom() && !policy.equals(before.rejectionPolicy())) {
      executor.setRejectedExecutionHandler(policy.newHandler());
    }
  }

  @Override
  public ThreadTraits submitter() {
    return submitter;
  }

  @Override
  public int prestartCoreThreads() {
    return pool().prestartAllCoreThreads();
  }

  @Override
  public void purge() {
    pool().purge();
  }

  @Override
  protected BlockingQueue<Runnable> queue() {
    return pool().getQueue();
  }

  @Override
  protected String classOf(Runnable task) {
    return task.getClass().getName();
  }
}
