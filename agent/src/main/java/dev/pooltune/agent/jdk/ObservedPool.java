package dev.pooltune.agent.jdk;

import static dev.pooltune.agent.bytecode.Members.rethrow;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.executor.ExecutorPool;
import dev.pooltune.core.naming.Packages;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.PoolMeter;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.PooltuneWatcher;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The view of a pool that stays on the JDK's engine. It holds the pool weakly. */
final class ObservedPool extends ExecutorPool implements Metered {
  private static final Class<?> EXECUTOR = ThreadPoolExecutor.class;
  private static final MethodHandle ADD_WORKER =
      Members.method(EXECUTOR, "addWorker", Runnable.class, boolean.class);
  private static final MethodHandle INTERRUPT_IDLE_WORKERS =
      Members.method(EXECUTOR, "interruptIdleWorkers", boolean.class);
  private static final MethodHandle TRY_TERMINATE = Members.method(EXECUTOR, "tryTerminate");
  private static final Field FORMERLY_COMPLETED = ExecutorFields.field("completedTaskCount");
  private static final Field LARGEST_POOL_SIZE = ExecutorFields.field("largestPoolSize");

  private final WeakExecutor<ThreadPoolExecutor> pool;
  private final AtomicInteger control;
  private final LimitFields fields;
  private final PoolMeter meter;
  private volatile ThreadTraits submitter;

  // Whether the pool is behind newSingleThreadExecutor's wrapper, for one that is older than we
  // are.
  private volatile boolean mayBeWrapped;
  private volatile boolean wrapped;

  private volatile @Nullable String workerThreadName;

  /** Takes {@code likeSubmitter}'s traits for new workers, until the application starts one. */
  ObservedPool(ThreadPoolExecutor pool, Thread likeSubmitter) {
    super(ExecutorFields.queue(pool), pool.getClass());
    this.pool = new WeakExecutor<>(pool);
    this.control = ExecutorFields.control(pool);
    this.fields = new LimitFields(pool);
    this.submitter = ThreadTraits.of(likeSubmitter);
    this.meter =
        new PoolMeter(
            this::queueLength, QueueOrder.of(ExecutorFields.queue(pool)), JdkFutures.INSTANCE);
    this.mayBeWrapped = !PooltunePoolSlot.wasSeen(control) && settings().maximumPoolSize() == 1;
  }

  /** The watcher holds the pool, so the view does not keep it. */
  PooltuneWatcher newWatcher() {
    return new Watcher(pool(), this);
  }

  @Override
  public PoolMeter meter() {
    return meter;
  }

  @Override
  protected PoolStatistics statistics() {
    return meter.statistics;
  }

  @Override
  public void offered(Runnable task) {
    meter.offered(task);
    if (mayBeWrapped) {
      mayBeWrapped = false;
      wrapped = isCalledThroughWrapper();
    }
  }

  /** Nobody but its wrapper has a single-thread executor's pool, so any one submission tells. */
  private static boolean isCalledThroughWrapper() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      if (type.equals("java.util.concurrent.Executors$DelegatedExecutorService")) {
        return true;
      } else if (!type.startsWith("java.util.concurrent.") && !Packages.isOurs(type)) {
        return false;
      }
    }
    return false;
  }

  @Override
  public boolean provedSingleThreaded() {
    return wrapped;
  }

  @Override
  public void tick() {
    followQueue(pool().getClass());
    fields.follow(pool(), this);
    super.tick();
    meter.tick();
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
  public int poolSize() {
    return ExecutorFields.workers(pool()).size();
  }

  @Override
  public int activeCount() {
    int active = 0;
    for (WorkerSnapshot worker : WorkerList.of(pool(), null)) {
      active += worker.isBusy() ? 1 : 0;
    }
    return active;
  }

  @Override
  public int largestPoolSize() {
    return Members.<Integer>read(LARGEST_POOL_SIZE, pool());
  }

  @Override
  public long completedTaskCount() {
    Lock lock = WorkerList.lock(pool());
    try {
      long completed = Members.<Long>read(FORMERLY_COMPLETED, pool());
      for (WorkerSnapshot worker : WorkerList.of(pool(), null)) {
        completed += worker.completedTasks();
      }
      return completed;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public List<WorkerSnapshot> workers() {
    return WorkerList.of(pool(), meter);
  }

  @Override
  public @Nullable String workerThreadName() {
    if (workerThreadName == null && poolSize() > 0) {
      for (WorkerSnapshot worker : workers()) {
        workerThreadName = worker.thread().getName();
      }
    }
    return workerThreadName;
  }

  @Override
  public Settings settings() {
    return ExecutorFields.settings(pool(), ownQueueCapacity());
  }

  @Override
  protected String whyCapacityIsFixed() {
    return "This pool runs on the JDK's engine, which cannot resize its queue. Start the JVM with the"
        + " agent in mode=swap.";
  }

  @Override
  public ThreadTraits submitter() {
    return submitter;
  }

  @Override
  protected void storeLimits(Overrides values) {
    fields.store(pool(), values);
  }

  @Override
  protected RejectedExecutionHandler handler() {
    return ExecutorFields.handler(pool());
  }

  @Override
  protected void installHandler(RejectedExecutionHandler handler) {
    ExecutorFields.setHandler(pool(), handler);
  }

  @Override
  protected BlockingQueue<Runnable> queue() {
    return ExecutorFields.queue(pool());
  }

  @Override
  protected TaskInfo describe(Runnable task) {
    return JdkFutures.INSTANCE.describe(task);
  }

  @Override
  protected int controlWord() {
    return control.get();
  }

  @Override
  protected boolean addWorker(boolean core) {
    try {
      return (boolean) ADD_WORKER.invokeExact(pool(), (Runnable) null, core);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
  }

  @Override
  protected void interruptIdleWorkers() {
    try {
      INTERRUPT_IDLE_WORKERS.invokeExact(pool(), false);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
  }

  @Override
  protected void tryTerminate() {
    JdkHost.call(TRY_TERMINATE, pool());
  }

  static final class Watcher extends SetterWatcher {
    final ObservedPool observed;

    Watcher(ThreadPoolExecutor pool, ObservedPool view) {
      super(pool, view);
      this.observed = view;
    }

    @Override
    public void addingWorker() {
      observed.submitter = ThreadTraits.of(Thread.currentThread());
    }

    @Override
    public RejectedExecutionHandler rejecting(RejectedExecutionHandler handler) {
      observed.meter.rejected();
      return super.rejecting(handler);
    }
  }
}
