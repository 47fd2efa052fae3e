package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.executor.QueueBackedPool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.PoolMeter;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.PooltuneHooks;
import org.jspecify.annotations.Nullable;

/**
 * The view of a pool that we reach only through its own methods. It holds the executor weakly, and
 * nothing else of the host's.
 *
 * <p>Those methods are the host's code, which the tuning must not run under its lock. So whatever
 * the controls need is remembered by {@link #tick}, and whoever makes a view ticks it first.
 */
public abstract class ForeignPool extends QueueBackedPool implements Metered {
  /** For a pool whose queue is built in. Its view overrides the gauges of the queue that it has. */
  protected static final BlockingQueue<Runnable> NO_QUEUE = new ArrayBlockingQueue<>(1);

  /** What a lower maximum does to a pool whose workers must be steered out. */
  protected static final String SURPLUS_LEAVES =
      "Surplus threads leave as they finish their tasks. Any that are older than the agent may go"
          + " on until nothing is queued.";

  private static final long SHEDDING_NANOS_PER_WRITE = 1_500_000_000;

  /** A tick that took much longer would make the pool seem blocked. */
  private static final long SHEDDING_NANOS_PER_TICK = 100_000_000;

  private final String engine;
  private final WeakExecutor<Object> executor;
  private final String workerName;
  private final ThreadTraits workerTraits;
  private volatile QueueKind queueKind = QueueKind.FIXED;
  private volatile String queueType = "";
  private volatile @Nullable PoolMeter meter;

  /** Whether the last maximum that we wrote was a lower one. */
  private volatile boolean lowered;

  /** Whether the pool has had more threads than that maximum, at the last tick or write. */
  private volatile boolean surplus;

  /** Makes the view of an executor, given one of its workers. */
  protected ForeignPool(String engine, Object executor, Thread worker) {
    this.engine = engine;
    this.executor = new WeakExecutor<>(executor);
    workerName = worker.getName();
    workerTraits = ThreadTraits.of(worker);
  }

  /** Calls the executor's setters for what differs, and starts workers for any backlog. */
  protected abstract void write(Settings current, Settings wanted);

  protected QueueKind readQueueKind() {
    return super.queueKind();
  }

  /** For the constructor of a view whose adapter has the pool's threads report their tasks. */
  protected final PoolMeter meterTasks(QueueOrder order) {
    PoolMeter made = new PoolMeter(() -> Math.max(0, backlog()), order, JdkFutures.INSTANCE);
    meter = made;
    return made;
  }

  @Override
  public final @Nullable PoolMeter meter() {
    return meter;
  }

  @Override
  protected final @Nullable PoolStatistics statistics() {
    PoolMeter tasks = meter;
    return tasks == null ? null : tasks.statistics;
  }

  @Override
  public int activeCount() {
    PoolMeter tasks = meter;
    return tasks == null ? UNKNOWN : tasks.activeCount();
  }

  @Override
  public long completedTaskCount() {
    PoolMeter tasks = meter;
    return tasks == null ? UNKNOWN : tasks.completedTasks();
  }

  @Override
  public long rejectedTaskCount() {
    PoolMeter tasks = meter;
    return tasks == null ? UNKNOWN : tasks.rejectedTasks();
  }

  @Override
  public @Nullable List<WorkerSnapshot> workers() {
    PoolMeter tasks = meter;
    return tasks == null ? null : tasks.workers();
  }

  /** What the pool is named after. */
  public Origin origin() {
    return Origin.ofThread(workerName);
  }

  /**
   * The library is about to check the pool's limits, on the calling thread, and will fail if they
   * are too tight. It must not fail for a value of the operator's.
   */
  public void beforeLimitCheck() {}

  @Override
  public void tick() {
    super.tick();
    queueKind = readQueueKind();
    queueType = super.queueType();
    PoolMeter tasks = meter;
    if (tasks != null) {
      tasks.tick();
    }
    followMaximum(SHEDDING_NANOS_PER_TICK);
  }

  @Override
  public final String engine() {
    return engine;
  }

  @Override
  public final String poolClass() {
    return executor.className;
  }

  @Override
  public final QueueKind queueKind() {
    return queueKind;
  }

  @Override
  public String queueType() {
    return queueType;
  }

  @Override
  public RunState runState() {
    ExecutorService service = (ExecutorService) executor.get();
    if (service == null || service.isTerminated()) {
      return RunState.TERMINATED;
    }
    return service.isShutdown() ? RunState.SHUTDOWN : RunState.RUNNING;
  }

  @Override
  public @Nullable String workerThreadName() {
    return workerName;
  }

  @Override
  public final ThreadTraits submitter() {
    return workerTraits;
  }

  @Override
  public final Settings write(Overrides values) {
    Settings current = settings();
    Settings wanted = values.over(current);
    write(current, wanted);
    if (wanted.maximumPoolSize() != current.maximumPoolSize()) {
      lowered = wanted.maximumPoolSize() < current.maximumPoolSize();
      followMaximum(SHEDDING_NANOS_PER_WRITE);
    }
    return settings();
  }

  private void followMaximum(long patienceNanos) {
    surplus = lowered && poolSize() > settings().maximumPoolSize();
    if (surplus) {
      PooltuneHooks.steering = Metering::steer;
    }
    if (lowered) {
      shedThreads(System.nanoTime() + patienceNanos);
    }
  }

  /** Whether busy workers should be steered out. Quick, and up to a second old. */
  protected final boolean hasSurplus() {
    return surplus;
  }

  /** Called after we have lowered the maximum, and at each tick while that one is in force. */
  protected void shedThreads(long deadlineNanos) {}

  @Override
  @SuppressWarnings("unchecked")
  protected BlockingQueue<Runnable> queue() {
    return (BlockingQueue<Runnable>) get("getQueue");
  }

  @Override
  protected final TaskInfo describe(Runnable task) {
    return JdkFutures.INSTANCE.describe(task);
  }

  protected final Object executor() {
    return executor.require();
  }

  protected final boolean isCollected() {
    return executor.get() == null;
  }

  protected final Object get(String getter, Object... arguments) {
    return HostMembers.get(executor(), getter, arguments);
  }

  protected final int number(String getter) {
    return (Integer) get(getter);
  }

  protected final void call(String method, Object... arguments) {
    HostMembers.call(executor(), method, arguments);
  }
}
