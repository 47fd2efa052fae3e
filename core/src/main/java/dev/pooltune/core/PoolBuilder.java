package dev.pooltune.core;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link TunableThreadPoolExecutor}. Without any call it builds one thread for each
 * CPU, an unbounded queue whose capacity can be changed live, and the Abort policy. A bad value
 * throws {@link IllegalArgumentException} with the cause.
 */
public final class PoolBuilder {
  private @Nullable String name;
  private @Nullable Integer corePoolSize;
  private @Nullable Integer maximumPoolSize;
  private long keepAliveNanos = TimeUnit.SECONDS.toNanos(60);
  private boolean allowCoreThreadTimeOut;
  private @Nullable BlockingQueue<Runnable> queue;
  private @Nullable Integer queueCapacity;
  private RejectedExecutionHandler handler = new ThreadPoolExecutor.AbortPolicy();
  private @Nullable ThreadFactory threadFactory;
  private boolean withMBean = true;
  private @Nullable String autoSize;

  PoolBuilder() {}

  /** Names the MBean and, unless a thread factory is given, the threads: {@code mail-1} and on. */
  public PoolBuilder name(String name) {
    require(!name.trim().isEmpty(), "name must not be blank");
    this.name = name;
    return this;
  }

  /** The default is the number of CPUs, or the maximum if that is lower. */
  public PoolBuilder corePoolSize(int size) {
    require(size >= 0, "corePoolSize must not be negative, but is " + size);
    corePoolSize = size;
    return this;
  }

  /** The default is the core size. A pool grows beyond that only while its queue is full. */
  public PoolBuilder maximumPoolSize(int size) {
    require(size > 0, "maximumPoolSize must be at least 1, but is " + size);
    maximumPoolSize = size;
    return this;
  }

  /** Has the size follow the load between these bounds. The core size is where it starts. */
  public PoolBuilder autoSize(int fewestThreads, int mostThreads) {
    int limit = Options.defaults().maxThreads();
    require(mostThreads <= limit, "autoSize must not go past " + limit + " threads (maxThreads)");
    autoSize = Setting.AUTO_SIZE.parse(fewestThreads + ".." + mostThreads).toString();
    return this;
  }

  /** How long a thread beyond the core size may be idle. The default is a minute. */
  public PoolBuilder keepAlive(Duration time) {
    boolean fitsNanos = time.compareTo(Duration.ofNanos(Long.MAX_VALUE)) < 0;
    require(!time.isNegative(), "keepAlive must not be negative, but is " + time);
    keepAliveNanos = fitsNanos ? time.toNanos() : Long.MAX_VALUE;
    return this;
  }

  /** Lets core threads, too, end after the keep-alive time. */
  public PoolBuilder allowCoreThreadTimeOut(boolean allow) {
    allowCoreThreadTimeOut = allow;
    return this;
  }

  /** Uses the application's own queue, in place of {@link #queueCapacity}. */
  public PoolBuilder queue(BlockingQueue<Runnable> queue) {
    this.queue = Objects.requireNonNull(queue, "queue");
    return this;
  }

  /** Bounds the queue. With 0 each task goes straight to a thread, or is rejected. */
  public PoolBuilder queueCapacity(int capacity) {
    require(capacity >= 0, "queueCapacity must not be negative, but is " + capacity);
    queueCapacity = capacity;
    return this;
  }

  /** One of Abort, CallerRuns, Discard and DiscardOldest, in any letter case. */
  public PoolBuilder rejectionPolicy(String policy) {
    return rejectionHandler(RejectionPolicy.parse(policy).newHandler());
  }

  /** Uses the application's own handler, in place of {@link #rejectionPolicy}. */
  public PoolBuilder rejectionHandler(RejectedExecutionHandler handler) {
    this.handler = Objects.requireNonNull(handler, "handler");
    return this;
  }

  /** The default makes ordinary, non-daemon threads. */
  public PoolBuilder threadFactory(ThreadFactory factory) {
    threadFactory = Objects.requireNonNull(factory, "factory");
    return this;
  }

  /** With false, the pool gets no MBean and does not create the MBean server. */
  public PoolBuilder jmx(boolean withMBean) {
    this.withMBean = withMBean;
    return this;
  }

  /** Makes a pool. May be called again for another. */
  public TunableThreadPoolExecutor build() {
    int processors = Runtime.getRuntime().availableProcessors();
    int core =
        corePoolSize != null
            ? corePoolSize
            : maximumPoolSize == null ? processors : Math.min(processors, maximumPoolSize);
    int maximum = maximumPoolSize != null ? maximumPoolSize : Math.max(1, core);
    require(core <= maximum, "corePoolSize " + core + " is above maximumPoolSize " + maximum);
    require(queue == null || queueCapacity == null, "give either queue or queueCapacity, not both");
    require(
        !allowCoreThreadTimeOut || keepAliveNanos > 0,
        "allowCoreThreadTimeOut needs a keepAlive above 0");
    BlockingQueue<Runnable> tasks = queue != null ? queue : newQueue();
    require(
        !(tasks instanceof SynchronousQueue
            && RejectionPolicy.of(handler).equals(RejectionPolicy.DISCARD_OLDEST)),
        "DiscardOldest would recurse without end on a queue that holds no tasks");
    PoolLabel label =
        new PoolLabel(
            threadFactory != null ? threadFactory : newThreadFactory(), name, withMBean, autoSize);
    TunableThreadPoolExecutor pool =
        new TunableThreadPoolExecutor(
            core, maximum, keepAliveNanos, TimeUnit.NANOSECONDS, tasks, label, handler);
    pool.allowCoreThreadTimeOut(allowCoreThreadTimeOut);
    return pool;
  }

  private BlockingQueue<Runnable> newQueue() {
    int capacity = queueCapacity != null ? queueCapacity : Settings.UNBOUNDED;
    if (capacity == 0) {
      return new SynchronousQueue<>();
    }
    // The agent has its own copy of our queue, and puts that behind the JDK's.
    return Library.agentIsInstalled()
        ? new LinkedBlockingQueue<>(capacity)
        : new TaskQueue<>(capacity);
  }

  private ThreadFactory newThreadFactory() {
    return name == null ? Executors.defaultThreadFactory() : new NumberedThreads(name + "-");
  }

  private static void require(boolean holds, String cause) {
    if (!holds) {
      throw new IllegalArgumentException(cause);
    }
  }

  /** Not built on the JDK's default factory, whose pool numbers would then shift. */
  private static final class NumberedThreads implements ThreadFactory {
    private final String prefix;
    private final AtomicInteger count = new AtomicInteger();

    NumberedThreads(String prefix) {
      this.prefix = prefix;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // Only so that the submitter's is not inherited.
    public Thread newThread(Runnable worker) {
      Thread thread = new Thread(worker, prefix + count.incrementAndGet());
      thread.setDaemon(false);
      thread.setPriority(Thread.NORM_PRIORITY);
      return thread;
    }
  }
}
