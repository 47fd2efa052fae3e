package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The view of a subclass that brings its own workers, like MINA's {@code
 * OrderedThreadPoolExecutor}, or hands its tasks to another executor. The inherited engine never
 * runs, so only the getters that the subclass overrides mean anything, and nothing can be changed.
 *
 * <p>Those getters are the host's code, and the view is made before the subclass's constructor has
 * run. So only {@link #tick} calls them, and the gauges give what it last found.
 */
final class OwnWorkersPool implements Pool {
  private static final long CONSTRUCTOR_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final ClassValue<Boolean> HAS_OWN_WORKERS =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Overriding.replaces(type, "getPoolSize")
              && Overriding.replaces(type, "execute", Runnable.class);
        }
      };

  private final WeakExecutor<ThreadPoolExecutor> executor;
  private final ThreadTraits submitter;
  private final long madeNanos = System.nanoTime();

  private volatile Settings settings;
  private volatile RunState runState = RunState.RUNNING;
  private volatile int poolSize = UNKNOWN;
  private volatile int activeCount = UNKNOWN;
  private volatile int largestPoolSize = UNKNOWN;
  private volatile long completedTaskCount = UNKNOWN;
  private volatile int queueLength = UNKNOWN;

  OwnWorkersPool(ThreadPoolExecutor pool, Thread maker) {
    executor = new WeakExecutor<>(pool);
    submitter = ThreadTraits.of(maker);
    settings = ExecutorFields.settings(pool, UNKNOWN);
  }

  /** Whether a class neither gives its tasks to the inherited engine nor counts its workers. */
  static boolean describes(Class<?> type) {
    return !type.getName().startsWith("java.") && HAS_OWN_WORKERS.get(type);
  }

  @Override
  public void tick() {
    if (System.nanoTime() - madeNanos < CONSTRUCTOR_NANOS) {
      return;
    }
    ThreadPoolExecutor pool = executor.require();
    Class<?> type = pool.getClass();
    if (pool.isShutdown()) {
      runState = pool.isTerminated() ? RunState.TERMINATED : RunState.SHUTDOWN;
    }
    poolSize = pool.getPoolSize();
    activeCount = Overriding.overrides(type, "getActiveCount") ? pool.getActiveCount() : UNKNOWN;
    largestPoolSize =
        Overriding.overrides(type, "getLargestPoolSize") ? pool.getLargestPoolSize() : UNKNOWN;
    completedTaskCount =
        Overriding.overrides(type, "getCompletedTaskCount")
            ? pool.getCompletedTaskCount()
            : UNKNOWN;
    settings =
        new Settings(
            pool.getCorePoolSize(),
            pool.getMaximumPoolSize(),
            pool.getKeepAliveTime(TimeUnit.NANOSECONDS),
            pool.allowsCoreThreadTimeOut(),
            UNKNOWN,
            RejectionPolicy.of(pool.getRejectedExecutionHandler()));
    try {
      queueLength = Overriding.overrides(type, "getQueue") ? pool.getQueue().size() : UNKNOWN;
    } catch (RuntimeException hasNoQueueToShow) {
      queueLength = UNKNOWN;
    }
  }

  @Override
  public String engine() {
    return "own";
  }

  @Override
  public String poolClass() {
    return executor.className;
  }

  @Override
  public String queueType() {
    return "unknown";
  }

  @Override
  public QueueKind queueKind() {
    return QueueKind.FIXED;
  }

  @Override
  public RunState runState() {
    return runState;
  }

  @Override
  public int poolSize() {
    return poolSize;
  }

  @Override
  public int activeCount() {
    return activeCount;
  }

  @Override
  public int largestPoolSize() {
    return largestPoolSize;
  }

  @Override
  public long completedTaskCount() {
    return completedTaskCount;
  }

  @Override
  public int queueLength() {
    return queueLength;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String whyFixed(Setting setting) {
    return "This pool's class brings its own workers, which pooltune cannot steer."
        + " Change the pool in the application's configuration.";
  }

  @Override
  public ThreadTraits submitter() {
    return submitter;
  }
}
