package dev.pooltune.agent.swap;

import dev.pooltune.core.engine.Census;
import dev.pooltune.core.engine.Engine;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.manage.Settings;
import dev.pooltune.core.manage.executor.EnginePool;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PooltuneEngine;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Receives the calls that one {@link ThreadPoolExecutor} hands over, and gives them to our engine.
 */
final class SwappedExecutor implements PooltuneEngine {
  private final ThreadPoolExecutor owner;
  private final PoolState state;
  private final Engine engine;
  private final EnginePool view;

  SwappedExecutor(ThreadPoolExecutor owner) {
    JdkSeat.verify();
    this.owner = owner;
    JdkHost host = new JdkHost(owner, this);
    BlockingQueue<Runnable> queue = ExecutorFields.queue(owner);
    Settings given = ExecutorFields.settings(owner, Settings.UNBOUNDED);
    state =
        new PoolState(
            ExecutorFields.control(owner),
            ExecutorFields.mainLock(owner),
            ExecutorFields.termination(owner),
            new Limits(given.corePoolSize(), given.maximumPoolSize(), given.keepAliveNanos()),
            queue,
            QueueAdoption.adopt(queue),
            JdkFutures.INSTANCE);
    engine = new Engine(state, host);
    view = new View(engine, owner);
  }

  EnginePool view() {
    return view;
  }

  boolean hasAdoptedQueue() {
    return state.ownQueue != null;
  }

  /** A spy shares its original's state, as it does in the JDK, and has its own hooks called. */
  @SuppressWarnings("ReferenceEquality")
  private Engine engineOf(ThreadPoolExecutor pool) {
    return pool == owner ? engine : new Engine(state, new JdkHost(pool, this));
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
    JdkSeat.occupant(jdkWorker).run();
  }

  @Override
  public @Nullable Runnable getTask(ThreadPoolExecutor pool) {
    return engine.awaitTask();
  }

  @Override
  public void interruptIdleWorkers(ThreadPoolExecutor pool, boolean onlyOne) {
    engine.lifecycle().interruptIdleWorkers(onlyOne);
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
    return (int) Census.ACTIVE.of(state);
  }

  @Override
  public int getLargestPoolSize(ThreadPoolExecutor pool) {
    return (int) Census.LARGEST_POOL_SIZE.of(state);
  }

  @Override
  public long getTaskCount(ThreadPoolExecutor pool) {
    return Census.ALL_TASKS.of(state);
  }

  @Override
  public long getCompletedTaskCount(ThreadPoolExecutor pool) {
    return Census.COMPLETED_TASKS.of(state);
  }

  @Override
  public String toString(ThreadPoolExecutor pool) {
    return Census.describe(pool, state);
  }

  /** Keeps the JDK's fields true, since its getters, and some monitors, read them. */
  private static final class View extends EnginePool {
    private final ThreadPoolExecutor pool;

    View(Engine engine, ThreadPoolExecutor pool) {
      super(engine, pool.getClass());
      this.pool = pool;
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
