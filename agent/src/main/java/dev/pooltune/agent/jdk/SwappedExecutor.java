package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.Engine;
import dev.pooltune.core.engine.Limits;
import dev.pooltune.core.engine.PoolCount;
import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.executor.RejectionCounter;
import dev.pooltune.core.settings.Settings;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PooltuneEngine;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Our engine for one {@link ThreadPoolExecutor}, taking the calls that it hands over. */
final class SwappedExecutor extends Engine implements PooltuneEngine {
  private final ThreadPoolExecutor owner;
  private final SwappedPool view;
  private final RejectionCounter rejections;

  /** Set by the view, under its lock. A stale false only sends the reader there. */
  boolean inUse;

  /** Takes the view of an engine that it replaces, or makes one. */
  SwappedExecutor(ThreadPoolExecutor owner, Limits limits, @Nullable SwappedPool view) {
    super(stateOf(owner, limits), new JdkHost(owner));
    this.owner = owner;
    this.view = view != null ? view : new SwappedPool(this, owner);
    this.rejections = this.view.rejections();
  }

  /** Makes the engine of a new pool, and returns its view. */
  static SwappedPool of(ThreadPoolExecutor pool) {
    Settings given = ExecutorFields.settings(pool, Settings.UNBOUNDED);
    Limits limits =
        new Limits(given.corePoolSize(), given.maximumPoolSize(), given.keepAliveNanos());
    return new SwappedExecutor(pool, limits, null).view;
  }

  private static PoolState stateOf(ThreadPoolExecutor pool, Limits limits) {
    JdkWorker.verify();
    BlockingQueue<Runnable> queue = ExecutorFields.queue(pool);
    return new PoolState(
        ExecutorFields.control(pool),
        ExecutorFields.mainLock(pool),
        ExecutorFields.termination(pool),
        limits,
        queue,
        QueueAdoption.adopt(queue),
        JdkFutures.INSTANCE);
  }

  /**
   * Until its first use the application may give the pool another queue, and so another engine. A
   * spy shares its original's state, as it does in the JDK, and has its own hooks called.
   */
  @SuppressWarnings("ReferenceEquality")
  private Engine engineOf(ThreadPoolExecutor pool) {
    SwappedExecutor current = inUse ? this : view.beginUse();
    return pool == owner ? current : new Engine(current.state(), new JdkHost(pool));
  }

  @Override
  public void execute(ThreadPoolExecutor pool, Runnable task) {
    engineOf(pool).execute(task);
    rejections.submitted();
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
}
