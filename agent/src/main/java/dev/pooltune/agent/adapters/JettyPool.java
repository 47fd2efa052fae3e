package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.ForeignPool;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.QueueOrder;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Jetty's {@code QueuedThreadPool}. Its minimum is the core size, its idle timeout the keep-alive.
 */
final class JettyPool extends ForeignPool {
  static final String PACKAGE = "org.eclipse.jetty.util.thread.";
  static final String POOL = PACKAGE + "QueuedThreadPool";
  static final String WORKER = POOL + "$Runner";

  private static final String DEFAULT_NAME = "qtp";
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** The keep-alive that stands for an idle timeout of 0 or less. */
  private static final long NEVER = Long.MAX_VALUE;

  /** The jobs that accept, select or stand in reserve, and those that only wake a thread. */
  private static final Pattern ENGINE_JOBS =
      Pattern.compile(
          "org\\.eclipse\\.jetty\\.(util\\.thread\\.(strategy\\.|Reserved|QueuedThreadPool)"
              + "|server\\.AbstractConnector\\$Acceptor|io\\.ManagedSelector\\$\\$Lambda).*");

  private static final ClassValue<Boolean> IS_TASK =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type != Dismissal.class && !ENGINE_JOBS.matcher(type.getName()).matches();
        }
      };

  /** When Jetty last let a thread go. */
  private final AtomicLong lastEviction;

  private final boolean evictsWithoutTimeout;
  private volatile boolean canEvict;

  private final int queueCapacity;
  private volatile int leasedThreads;

  /** Keeps a lower maximum from being written between a new lease and Jetty's check of it. */
  private final Object maximumLock = new Object();

  /** The last maximum that we wrote, and the application's before it. Guarded by maximumLock. */
  private int writtenMaximum;

  private int ownMaximum;

  JettyPool(Object executor, Thread worker) {
    super("jetty", executor, worker);
    HostMembers.require(executor, 1, "setMinThreads", "setMaxThreads", "setIdleTimeout");
    // Jetty's own queue grows, and its remaining capacity tells only of its present size.
    queueCapacity =
        HostMembers.has(queue(), "getMaxCapacity", 0)
            ? (Integer) HostMembers.get(queue(), "getMaxCapacity")
            : Queues.capacityOf(queue());
    evictsWithoutTimeout = HostMembers.has(executor, "_evictThreshold", HostMembers.FIELD);
    lastEviction =
        (AtomicLong)
            HostMembers.field(executor, evictsWithoutTimeout ? "_evictThreshold" : "_lastShrink");
    meterTasks(QueueOrder.FIFO);
  }

  @Override
  public Origin origin() {
    String name = (String) get("getName");
    // The default name ends in a hash code, which differs from run to run.
    return Origin.named(name.equals(DEFAULT_NAME + executor().hashCode()) ? DEFAULT_NAME : name);
  }

  @Override
  public void tick() {
    super.tick();
    leasedThreads = countLeasedThreads();
  }

  @Override
  protected QueueKind readQueueKind() {
    return QueueKind.THREADS_FIRST;
  }

  @Override
  public RunState runState() {
    if (isCollected()) {
      return RunState.TERMINATED;
    } else if ((Boolean) get("isRunning")) {
      return RunState.RUNNING;
    }
    return (Boolean) get("isStopping") ? RunState.STOP : RunState.TERMINATED;
  }

  @Override
  public int poolSize() {
    return number("getThreads");
  }

  @Override
  public int activeCount() {
    // The meter misses the tasks that began before the agent came.
    return Math.max(super.activeCount(), occupiedThreads() - leasedThreads);
  }

  @Override
  public int engineThreads() {
    return Math.max(0, occupiedThreads() - activeCount());
  }

  private int occupiedThreads() {
    return poolSize() - number("getIdleThreads");
  }

  @Override
  public boolean isTask(Object job) {
    return IS_TASK.get(job.getClass());
  }

  @Override
  public int queueLength() {
    return number("getQueueSize");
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
    int leased = leasedThreads;
    if (wanted.maximumPoolSize() <= leased) {
      return "Jetty keeps "
          + leased
          + " of this pool's threads for its acceptors, selectors and reserve. Use a"
          + " MaximumPoolSize above that.";
    }
    long nanos = wanted.keepAliveNanos();
    if (nanos == 0) {
      return "To Jetty an idle timeout of 0 means never. Use 1 ms or more.";
    }
    boolean fits = nanos % NANOS_PER_MILLI == 0 && nanos / NANOS_PER_MILLI <= Integer.MAX_VALUE;
    return fits || nanos == NEVER
        ? null
        : "Jetty's idle timeout is in whole milliseconds. Use one of at most 24 days.";
  }

  /**
   * Connectors lease their threads after the pool has started, and one that finds too few fails to
   * start. So the application gets its own maximum back, and the tuning then finds it changed.
   */
  @Override
  public void beforeLimitCheck() {
    synchronized (maximumLock) {
      leasedThreads = countLeasedThreads();
      int maximum = number("getMaxThreads");
      if (maximum == writtenMaximum && maximum <= leasedThreads && ownMaximum > leasedThreads) {
        call("setMaxThreads", ownMaximum);
      }
    }
  }

  @Override
  public Settings settings() {
    int idleMillis = number("getIdleTimeout");
    return new Settings(
        number("getMinThreads"),
        number("getMaxThreads"),
        idleMillis > 0 ? idleMillis * NANOS_PER_MILLI : NEVER,
        false,
        queueCapacity,
        RejectionPolicy.ABORT);
  }

  /** The maximum comes last, since Jetty refuses it if a connector has just leased its threads. */
  @Override
  protected void write(Settings current, Settings wanted) {
    long nanos = wanted.keepAliveNanos();
    if (current.keepAliveNanos() != nanos) {
      setIdleTimeout(nanos == NEVER ? 0 : (int) (nanos / NANOS_PER_MILLI));
    }
    if (current.corePoolSize() != wanted.corePoolSize()) {
      call("setMinThreads", wanted.corePoolSize());
    }
    if (current.maximumPoolSize() != wanted.maximumPoolSize()) {
      setMaxThreads(current.maximumPoolSize(), wanted.maximumPoolSize());
    }
    if (current.maximumPoolSize() < wanted.maximumPoolSize() && queueLength() > 0) {
      // This is the setter that starts threads for a backlog.
      call("setMinThreads", number("getMinThreads"));
    }
  }

  /** A worker asks whether it may leave only when it finds the queue empty. */
  @Override
  public Object steer(Object queue) {
    return hasSurplus() && allowEviction() ? NO_QUEUE : queue;
  }

  /** An idle thread would not ask until its timeout passes, unless it is given a job. */
  @Override
  protected void shedThreads(long deadlineNanos) {
    canEvict = evictsWithoutTimeout || number("getIdleTimeout") > 0;
    while (canEvict && runState() == RunState.RUNNING && System.nanoTime() - deadlineNanos < 0) {
      int idle = Math.min(number("getIdleThreads"), poolSize() - number("getMaxThreads"));
      if (idle <= 0) {
        return;
      }
      for (; idle > 0; idle--) {
        call("execute", new Dismissal());
      }
      // Threads that ask at the same moment are refused but one, and get another round.
      LockSupport.parkNanos(10 * NANOS_PER_MILLI);
    }
  }

  /** Jetty lets one thread go in each idle timeout, so the last is made to seem long ago. */
  private boolean allowEviction() {
    boolean tooMany = poolSize() > number("getMaxThreads");
    if (tooMany) {
      lastEviction.set(System.nanoTime() - (number("getIdleTimeout") + 1L) * NANOS_PER_MILLI);
    }
    return tooMany;
  }

  @Override
  public @Nullable String remarkOnMaximum() {
    String never =
        "This Jetty lets no thread go while its idle timeout is 0, so the threads that it has go on working. Set a KeepAliveTimeMillis too.";
    return !hasSurplus() ? null : canEvict ? SURPLUS_LEAVES : never;
  }

  private void setMaxThreads(int before, int maximum) {
    synchronized (maximumLock) {
      call("setMaxThreads", maximum);
      ownMaximum = before == writtenMaximum ? ownMaximum : before;
      writtenMaximum = maximum;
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

  /** The threads that acceptors, selectors and the reserve hold. Older versions have no getter. */
  private int countLeasedThreads() {
    Object budget = HostMembers.call(executor(), "getThreadPoolBudget");
    int leased = 0;
    if (budget != null) {
      for (Object lease : (Collection<?>) HostMembers.field(budget, "leases")) {
        leased += (Integer) HostMembers.get(lease, "getThreads");
      }
    }
    return leased;
  }

  private final class Dismissal implements Runnable {
    @Override
    public void run() {
      allowEviction();
    }
  }
}
