package dev.pooltune.core.engine;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.stats.Futures;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a pool knows. Under the agent the control word, the lock and the condition are
 * the JDK object's own, so its methods that only read them need not be touched.
 */
public final class PoolState {
  /** See {@link ControlWord}. */
  public final AtomicInteger control;

  /** Guards changes to the set of workers, and orders them against shutdown. */
  public final ReentrantLock mainLock;

  public final Condition termination;
  public final Limits limits;
  public final WorkerSet workers = new WorkerSet();
  public final BlockingQueue<Runnable> queue;

  /** Our own queue, if {@link #queue} is one or has been adopted by one. */
  public final @Nullable TaskQueue<Runnable> ownQueue;

  /** See {@link QueueOrder#isPlainStore}. */
  final boolean isPlainStore;

  public final PoolStatistics statistics;
  final Intake intake;

  /** The last of the application's threads that started a worker, or else the pool's maker. */
  public volatile ThreadTraits submitter = ThreadTraits.of(Thread.currentThread());

  public PoolState(
      AtomicInteger control,
      ReentrantLock mainLock,
      Condition termination,
      Limits limits,
      BlockingQueue<Runnable> queue,
      @Nullable TaskQueue<Runnable> ownQueue,
      Futures futures) {
    this.control = control;
    this.mainLock = mainLock;
    this.termination = termination;
    this.limits = limits;
    this.queue = queue;
    this.ownQueue = ownQueue;
    this.isPlainStore = QueueOrder.isPlainStore(queue);
    BlockingQueue<Runnable> store = ownQueue != null ? ownQueue : queue;
    this.statistics = new PoolStatistics(store, futures);
    this.intake = new Intake(store, limits, statistics);
  }
}
