package dev.pooltune.core.executor;

import dev.pooltune.core.engine.ControlWord;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What is the same for a {@code ThreadPoolExecutor} on either engine: how it answers a changed
 * setting, and how an operator's rejection policy lies over the application's handler. It calls no
 * method of the executor, since a subclass may override any.
 */
public abstract class ExecutorPool extends QueueBackedPool {
  private final AtomicLong rejectedTasks = new AtomicLong();

  /** The application's handler while it is not the one installed; otherwise null. */
  private final AtomicReference<RejectedExecutionHandler> displacedHandler =
      new AtomicReference<>();

  private final boolean plainCapacity;
  private volatile int ownQueueCapacity;
  private volatile @Nullable ManagedPool managed;

  protected ExecutorPool(BlockingQueue<Runnable> queue) {
    plainCapacity = Queues.hasPlainCapacity(queue);
    ownQueueCapacity = plainCapacity ? Queues.capacityOf(queue) : Settings.UNBOUNDED;
  }

  /** See {@link ControlWord}. */
  protected abstract int controlWord();

  protected abstract boolean addCoreWorker();

  protected abstract void interruptIdleWorkers();

  protected abstract void tryTerminate();

  protected abstract RejectedExecutionHandler handler();

  protected abstract void installHandler(RejectedExecutionHandler handler);

  /** Stores everything but the rejection policy. */
  protected abstract void storeLimits(Settings settings);

  public final void countRejection() {
    rejectedTasks.incrementAndGet();
  }

  @Override
  public final long rejectedTaskCount() {
    return rejectedTasks.get();
  }

  @Override
  public final RunState runState() {
    return ControlWord.runState(controlWord());
  }

  @Override
  public final boolean reportsApplicationSetters() {
    return true;
  }

  /** Must be called, with what the registry made of this view, before the pool is used. */
  public final void managedAs(ManagedPool managed) {
    this.managed = managed;
  }

  /**
   * Carries out one of the application's own setter calls, beneath whatever the operator has set.
   * Workers are started and woken on the calling thread, as the JDK does it.
   *
   * @return false, with nothing changed, if the JDK's rules refuse the value
   */
  public final boolean applicationSets(Setting setting, Object value) {
    Settings before = settings();
    if (!recordApplicationValue(setting, value)) {
      return false;
    }
    react(setting, before, settings());
    return true;
  }

  /** Only the first half of {@link #applicationSets}. */
  public final boolean recordApplicationValue(Setting setting, Object value) {
    ManagedPool tuning = managed;
    return tuning != null && tuning.applicationSets(setting, value);
  }

  public final boolean applicationSetsHandler(RejectedExecutionHandler handler) {
    displacedHandler.set(handler);
    return recordApplicationValue(Setting.REJECTION_POLICY, RejectionPolicy.of(handler));
  }

  /** The pool has nothing left to do. May be called more than once. */
  public final void terminating() {
    ManagedPool tuning = managed;
    if (tuning != null) {
      tuning.terminated();
    }
  }

  /** The bound that the application gave its queue. */
  protected final int ownQueueCapacity() {
    return ownQueueCapacity;
  }

  /**
   * A queue with its own idea of capacity is asked from our thread only, and may change its mind.
   */
  @Override
  public void tick() {
    if (!plainCapacity) {
      int capacity = Queues.capacityOf(queue());
      if (capacity != ownQueueCapacity) {
        ownQueueCapacity = capacity;
        recordApplicationValue(Setting.QUEUE_CAPACITY, capacity);
      }
    }
  }

  @Override
  public final void store(Overrides values) {
    Settings settings = values.over(settings());
    storeLimits(settings);
    if (!values.has(Setting.REJECTION_POLICY)) {
      return;
    }
    RejectionPolicy wanted = settings.rejectionPolicy();
    RejectedExecutionHandler installed = handler();
    RejectedExecutionHandler displaced = displacedHandler.get();
    // Both updates are conditional, so that neither loses a handler that the application sets
    // meanwhile.
    if (displaced != null && (wanted.isCustom() || wanted.equals(RejectionPolicy.of(displaced)))) {
      installHandler(displaced);
      displacedHandler.compareAndSet(displaced, null);
    } else if (!wanted.isCustom() && !wanted.equals(RejectionPolicy.of(installed))) {
      displacedHandler.compareAndSet(null, installed);
      installHandler(wanted.newHandler());
    }
  }

  @Override
  public final void react(Settings before) {
    Settings now = settings();
    for (Setting setting : Setting.values()) {
      if (!now.get(setting).equals(before.get(setting))) {
        react(setting, before, now);
      }
    }
  }

  /** Does what the JDK's setter does once it has stored its value. */
  private void react(Setting setting, Settings before, Settings now) {
    if (idleWorkersMustLookAgain(setting, before, now)) {
      interruptIdleWorkers();
    } else if (setting == Setting.CORE_POOL_SIZE && now.corePoolSize() > before.corePoolSize()) {
      startWorkersForBacklog(now.corePoolSize() - before.corePoolSize());
    }
  }

  private boolean idleWorkersMustLookAgain(Setting setting, Settings before, Settings now) {
    int workers = ControlWord.workerCount(controlWord());
    switch (setting) {
      case CORE_POOL_SIZE:
        return workers > now.corePoolSize();
      case MAXIMUM_POOL_SIZE:
        return workers > now.maximumPoolSize();
      case KEEP_ALIVE_TIME:
        return now.keepAliveNanos() < before.keepAliveNanos();
      case ALLOW_CORE_THREAD_TIME_OUT:
        return now.allowCoreThreadTimeOut() && !before.allowCoreThreadTimeOut();
      default:
        return false;
    }
  }

  private void startWorkersForBacklog(int newPlaces) {
    int wanted = Math.min(newPlaces, queue().size());
    for (int started = 0; started < wanted; started++) {
      if (!addCoreWorker() || queue().isEmpty()) {
        return;
      }
    }
  }

  @Override
  public final int prestartCoreThreads() {
    int started = 0;
    while (addCoreWorker()) {
      started++;
    }
    return started;
  }

  @Override
  public final void purge() {
    Queues.removeCancelled(queue());
    tryTerminate();
  }
}
