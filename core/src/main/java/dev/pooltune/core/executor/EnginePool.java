package dev.pooltune.core.executor;

import dev.pooltune.core.engine.Engine;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The view of a pool on our engine. Its gauges take no lock that {@code execute} needs. The library
 * and the agent each add where the rejection handler is kept.
 */
public abstract class EnginePool extends ExecutorPool {
  private final String poolClass;
  private volatile Engine engine;
  private volatile PoolState state;

  protected EnginePool(Engine engine, Class<?> poolClass) {
    super(measured(engine.state()), poolClass);
    this.engine = engine;
    this.state = engine.state();
    this.poolClass = poolClass.getName();
    // Whoever asks first gets it, and that should be the pool that was made first.
    boolean unused = setsCapacity();
  }

  /** Moves to an engine with the same limits and another queue. Neither has had a worker. */
  protected final void moveTo(Engine replacement, Class<?> poolClass) {
    engine = replacement;
    state = replacement.state();
    state.limits.queueLimit = Limits.NO_QUEUE_LIMIT;
    followQueue(poolClass);
  }

  /** We read an adopted queue directly, so that nothing that watches its class sees us. */
  private static BlockingQueue<Runnable> measured(PoolState state) {
    return state.ownQueue != null ? state.ownQueue : state.queue;
  }

  @Override
  public final String engine() {
    return "pooltune";
  }

  @Override
  public final String poolClass() {
    return poolClass;
  }

  @Override
  public final QueueKind queueKind() {
    return state.ownQueue != null ? QueueKind.RESIZABLE : super.queueKind();
  }

  @Override
  public final int poolSize() {
    return state.workers.size();
  }

  @Override
  public final int activeCount() {
    return state.workers.activeCount();
  }

  @Override
  public final int largestPoolSize() {
    return state.workers.largestSize();
  }

  @Override
  public final int largestQueueLength() {
    return state.ownQueue != null
        ? state.ownQueue.largestLength()
        : state.statistics.largestQueueLength();
  }

  @Override
  public final long completedTaskCount() {
    return state.workers.completedTasks();
  }

  @Override
  protected final PoolStatistics statistics() {
    return state.statistics;
  }

  @Override
  public final @Nullable String workerThreadName() {
    return state.workers.lastThreadName();
  }

  @Override
  public final List<WorkerSnapshot> workers() {
    return state.workers.snapshots();
  }

  @Override
  public final boolean blocksOnlyInItsQueue() {
    return true;
  }

  @Override
  public void tick() {
    super.tick();
    state.statistics.tick();
    state.workers.tick();
  }

  @Override
  public final Settings settings() {
    Limits limits = state.limits;
    return new Settings(
        limits.corePoolSize,
        limits.maximumPoolSize,
        limits.keepAliveNanos,
        limits.allowCoreThreadTimeOut,
        state.ownQueue != null
            ? state.ownQueue.capacity()
            : Math.min(limits.queueLimit, ownQueueCapacity()),
        RejectionPolicy.of(handler()));
  }

  /** Whether the queue is one of ours whose capacity this pool decides. */
  private boolean setsCapacity() {
    return state.ownQueue != null && SharedQueues.isDecidedBy(state.ownQueue, state.control);
  }

  @Override
  protected final @Nullable String whyCapacityIsFixed() {
    return state.ownQueue == null || setsCapacity()
        ? null
        : "This pool shares its queue with a pool that was made before it."
            + " Set the queueCapacity of that pool, which holds for both.";
  }

  @Override
  protected final boolean capacityCanMove() {
    return state.ownQueue == null ? super.capacityCanMove() : !setsCapacity();
  }

  @Override
  protected void storeLimits(Overrides values) {
    Limits limits = state.limits;
    Settings before = settings();
    Settings settings = values.over(before);
    // A full queue lets the pool grow, so a high maximum must never meet a low bound on the way.
    if (settings.queueCapacity() > before.queueCapacity()) {
      storeQueueCapacity(settings.queueCapacity());
    }
    limits.maximumPoolSize = settings.maximumPoolSize();
    limits.corePoolSize = settings.corePoolSize();
    limits.keepAliveNanos = settings.keepAliveNanos();
    limits.allowCoreThreadTimeOut = settings.allowCoreThreadTimeOut();
    if (values.has(Setting.QUEUE_CAPACITY)) {
      storeQueueCapacity(settings.queueCapacity());
    }
  }

  private void storeQueueCapacity(int capacity) {
    TaskQueue<Runnable> ownQueue = state.ownQueue;
    if (ownQueue == null) {
      state.limits.queueLimit = capacity < ownQueueCapacity() ? capacity : Limits.NO_QUEUE_LIMIT;
    } else if (setsCapacity()) {
      ownQueue.setCapacity(capacity);
    }
  }

  @Override
  public final ThreadTraits submitter() {
    return state.submitter;
  }

  @Override
  public final String queueType() {
    return state.queue.getClass().getName();
  }

  @Override
  protected final BlockingQueue<Runnable> queue() {
    return measured(state);
  }

  @Override
  protected final TaskInfo describe(Runnable task) {
    return state.statistics.describe(task);
  }

  @Override
  protected final int controlWord() {
    return state.control.get();
  }

  @Override
  protected final boolean addWorker(boolean core) {
    return engine.addWorker(null, core);
  }

  @Override
  protected final void interruptIdleWorkers() {
    engine.lifecycle().interruptIdleWorkers(false);
  }

  @Override
  protected final void tryTerminate() {
    engine.lifecycle().tryTerminate();
  }
}
