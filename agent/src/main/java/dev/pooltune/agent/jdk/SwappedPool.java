package dev.pooltune.agent.jdk;

import dev.pooltune.core.engine.PoolState;
import dev.pooltune.core.executor.EnginePool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import java.util.concurrent.PooltunePoolSlot;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The view of a pool whose engine we have swapped. It keeps the JDK's private fields true, since
 * the getters read them, and follows what the application writes to them by reflection.
 */
final class SwappedPool extends EnginePool {
  private final ThreadPoolExecutor pool;
  private final LimitFields fields;

  // Guarded by this.
  private SwappedExecutor executor;
  private int declaredCapacity;

  SwappedPool(SwappedExecutor executor, ThreadPoolExecutor pool) {
    super(executor, pool.getClass());
    this.pool = pool;
    this.fields = new LimitFields(pool);
    this.executor = executor;
    this.declaredCapacity = declaredCapacity();
  }

  /** From here on, the pool's methods hand over to our engine. */
  synchronized void install(PooltunePoolSlot slot) {
    slot.engine = executor;
    slot.watcher =
        new SetterWatcher(pool, this) {
          /** The spy runs on the same engine, whose limits must follow. */
          @Override
          void spySets(Setting setting, Object value) {
            recordApplicationValue(setting, value);
          }
        };
  }

  synchronized boolean hasAdoptedQueue() {
    return executor.state().ownQueue != null;
  }

  /** Returns the engine that the pool keeps, whatever is written to its queue's field later. */
  synchronized SwappedExecutor beginUse() {
    followFields();
    executor.inUse = true;
    return executor;
  }

  @Override
  public void tick() {
    followFields();
    super.tick();
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void followFields() {
    PoolState state = executor.state();
    if (ExecutorFields.queue(pool) != state.queue && !executor.inUse && largestPoolSize() == 0) {
      executor = new SwappedExecutor(pool, state.limits, this);
      declaredCapacity = declaredCapacity();
      moveTo(executor, pool.getClass());
      ((PooltunePoolSlot) state.control).engine = executor;
    }
    int declared = declaredCapacity();
    if (declared != declaredCapacity && declared > 0) {
      declaredCapacity = declared;
      recordApplicationValue(Setting.QUEUE_CAPACITY, declared);
    }
    fields.follow(pool, this);
  }

  /** Some applications resize a {@code LinkedBlockingQueue} by writing its private field. */
  private int declaredCapacity() {
    return hasAdoptedQueue() ? QueueAdoption.declaredCapacity(executor.state().queue) : 0;
  }

  @Override
  protected void storeLimits(Overrides values) {
    super.storeLimits(values);
    fields.store(pool, values);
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
