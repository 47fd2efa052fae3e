package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.Engine;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolCount;
import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.executor.EnginePool;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PooltuneEngine;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Our engine for one {@link ThreadPoolExecutor}, taking the calls that it hands over. */
final class SwappedExecutor extends Engine implements PooltuneEngine {
  private final ThreadPoolExecutor owner;
  private final EnginePool view;

  SwappedExecutor(ThreadPoolExecutor owner) {
    super(stateOf(owner), new JdkHost(owner));
    this.owner = owner;
    this.view = new View(this, owner);
  }

  private static PoolState stateOf(ThreadPoolExecutor pool) {
    JdkWorker.verify();
    BlockingQueue<Runnable> queue = ExecutorFields.queue(pool);
    Settings given = ExecutorFields.settings(pool, Settings.UNBOUNDED);
    return new PoolState(
        ExecutorFields.control(pool),
        ExecutorFields.mainLock(pool),
        ExecutorFields.termination(pool),
        new Limits(given.corePoolSize(), given.maximumPoolSize(), given.keepAliveNanos()),
        queue,
        QueueAdoption.adopt(queue),
        JdkFutures.INSTANCE);
  }

  EnginePool view() {
    return view;
  }

  boolean hasAdoptedQueue() {
    return state().ownQueue != null;
  }

  /** A spy shares its original's state, as it does in the JDK, and has its own hooks called. */
  @SuppressWarnings("ReferenceEquality")
  private Engine engineOf(ThreadPoolExecutor pool) {
    return pool == owner ? this : new Engine(state(), new JdkHost(pool));
  }

  @Override
  public void execute(ThreadPoolExecutor pool, Runnable task) {
    engineOf(pool).execute(task);
  }

  @Override
  public boolean addWorker(ThreadPoolExecutor pool, @Nullable Runnable firstTask, boolean core) {
    return engineOf(pool).addWorker(firstTask, core);
  }

  @Override
  public void runWorker(ThreadPoolExecutor pool, Object jdkWorker) {
    JdkWorker.ourWorkerIn(jdkWorker).run();
  }

  @Override
  public @Nullable Runnable getTask(ThreadPoolExecutor pool) {
    return awaitTask();
  }

  @Override
  public void interruptIdleWorkers(ThreadPoolExecutor pool, boolean onlyOne) {
    lifecycle().interruptIdleWorkers(onlyOne);
  }

  @Override
  public void shutdown(ThreadPoolExecutor pool) {
    engineOf(pool).lifecycle().shutdown();
  }

  @Override
  public List<Runnable> shutdownNow(ThreadPoolExecutor pool) {
    return engineOf(pool).lifecycle().shutdownNow();
  }

  @Override
  public void tryTerminate(ThreadPoolExecutor pool) {
    engineOf(pool).lifecycle().tryTerminate();
  }

  @Override
  public int getActiveCount(ThreadPoolExecutor pool) {
    return (int) PoolCount.ACTIVE.of(state());
  }

  @Override
  public int getLargestPoolSize(ThreadPoolExecutor pool) {
    return (int) PoolCount.LARGEST_POOL_SIZE.of(state());
  }

  @Override
  public long getTaskCount(ThreadPoolExecutor pool) {
    return PoolCount.ALL_TASKS.of(state());
  }

  @Override
  public long getCompletedTaskCount(ThreadPoolExecutor pool) {
    return PoolCount.COMPLETED_TASKS.of(state());
  }

  @Override
  public String toString(ThreadPoolExecutor pool) {
    return PoolCount.describe(pool, state());
  }

  /** Keeps the JDK's fields true, since its getters, and some monitors, read them. */
  private static final class View extends EnginePool {
    private final ThreadPoolExecutor pool;
    private final @Nullable BlockingQueue<Runnable> adoptedQueue;
    private int declaredCapacity;

    View(Engine engine, ThreadPoolExecutor pool) {
      super(engine, pool.getClass());
      this.pool = pool;
      this.adoptedQueue = engine.state().ownQueue == null ? null : engine.state().queue;
      this.declaredCapacity =
          adoptedQueue == null ? 0 : QueueAdoption.declaredCapacity(adoptedQueue);
    }

    /** Some applications resize a {@code LinkedBlockingQueue} by writing its private field. */
    @Override
    public void tick() {
      super.tick();
      int declared = adoptedQueue == null ? 0 : QueueAdoption.declaredCapacity(adoptedQueue);
      if (declared != declaredCapacity && declared > 0) {
        declaredCapacity = declared;
        recordApplicationValue(Setting.QUEUE_CAPACITY, declared);
      }
    }

    @Override
    protected void storeLimits(Settings settings) {
      super.storeLimits(settings);
      ExecutorFields.setLimits(pool, settings);
    }

    @Override
    protected RejectedExecutionHandler handler() {
      return ExecutorFields.handler(pool);
    }

    @Override
    protected void installHandler(RejectedExecutionHandler handler) {
      ExecutorFields.setHandler(pool, handler);
    }
  }
}
