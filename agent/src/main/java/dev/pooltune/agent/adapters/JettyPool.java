package dev.pooltune.agent.adapters;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Jetty's {@code QueuedThreadPool}. Its minimum is the core size, its idle timeout the keep-alive.
 */
final class JettyPool extends ForeignPool {
  static final String POOL = "org.eclipse.jetty.util.thread.QueuedThreadPool";
  static final String WORKER = POOL + "$Runner";

  private static final String DEFAULT_NAME = "qtp";
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final int queueCapacity;

  JettyPool(Object executor, Thread worker) {
    super(executor, worker);
    HostMembers.require(executor, 0, "getThreadPoolBudget");
    HostMembers.require(executor, 1, "setMinThreads", "setMaxThreads", "setIdleTimeout");
    // Jetty's own queue grows, and its remaining capacity tells only of its present size.
    queueCapacity =
        HostMembers.has(queue(), "getMaxCapacity", 0)
            ? (Integer) HostMembers.get(queue(), "getMaxCapacity")
            : Queues.capacityOf(queue());
  }

  @Override
  Origin origin() {
    String name = (String) HostMembers.get(executor(), "getName");
    // The default name ends in a hash code, which differs from run to run.
    return Origin.named(name.equals(DEFAULT_NAME + executor().hashCode()) ? DEFAULT_NAME : name);
  }

  @Override
  public String engine() {
    return "jetty";
  }

  @Override
  public String queueType() {
    return queue().getClass().getName();
  }

  @Override
  public QueueKind queueKind() {
    return QueueKind.THREADS_FIRST;
  }

  @Override
  public RunState runState() {
    if (isCollected()) {
      return RunState.TERMINATED;
    } else if (flag("isRunning")) {
      return RunState.RUNNING;
    }
    return flag("isStopping") ? RunState.STOP : RunState.TERMINATED;
  }

  @Override
  public int poolSize() {
    return number("getThreads");
  }

  @Override
  public int activeCount() {
    return Math.max(0, number("getBusyThreads"));
  }

  @Override
  public int queueLength() {
    return number("getQueueSize");
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    return classesOf(queue(), limit);
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    switch (setting) {
      case ALLOW_CORE_THREAD_TIME_OUT:
        return "Jetty always keeps its minimum of threads. Lower CorePoolSize instead.";
      case QUEUE_CAPACITY:
        return "Jetty's queue is fixed when its pool is made.";
      case REJECTION_POLICY:
        return "Jetty has no rejection policies.";
      default:
        return null;
    }
  }

  @Override
  public @Nullable String whyRefused(Settings wanted) {
    Object budget = HostMembers.call(executor(), "getThreadPoolBudget");
    int leased = budget == null ? 0 : (Integer) HostMembers.get(budget, "getLeasedThreads");
    if (wanted.maximumPoolSize() <= leased) {
      return "Jetty keeps "
          + leased
          + " of this pool's threads for its acceptors, selectors and reserve. Use a"
          + " MaximumPoolSize above that.";
    }
    long nanos = wanted.keepAliveNanos();
    return nanos % NANOS_PER_MILLI != 0 || nanos / NANOS_PER_MILLI > Integer.MAX_VALUE
        ? "Jetty's idle timeout is in whole milliseconds. Use one of at most 24 days."
        : null;
  }

  @Override
  Settings read() {
    return new Settings(
        number("getMinThreads"),
        number("getMaxThreads"),
        TimeUnit.MILLISECONDS.toNanos(Math.max(0, number("getIdleTimeout"))),
        false,
        queueCapacity,
        RejectionPolicy.ABORT);
  }

  @Override
  void write(Settings current, Settings wanted) {
    if (current.maximumPoolSize() != wanted.maximumPoolSize()) {
      call("setMaxThreads", wanted.maximumPoolSize());
    }
    // Also if the minimum is the same: this is the setter that starts threads for a backlog.
    call("setMinThreads", wanted.corePoolSize());
    if (current.keepAliveNanos() != wanted.keepAliveNanos()) {
      setIdleTimeout((int) (wanted.keepAliveNanos() / NANOS_PER_MILLI));
    }
  }

  /**
   * Jetty 9 takes the value and passes it on to its reserved threads, which refuse it if running.
   */
  private void setIdleTimeout(int millis) {
    try {
      call("setIdleTimeout", millis);
    } catch (IllegalStateException refused) {
      if (number("getIdleTimeout") != millis) {
        throw refused;
      }
    }
  }

  private BlockingQueue<?> queue() {
    return (BlockingQueue<?>) HostMembers.get(executor(), "getQueue");
  }
}
