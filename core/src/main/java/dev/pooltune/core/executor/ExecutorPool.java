package dev.pooltune.core.executor;

import dev.pooltune.core.engine.ControlWord;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What is the same for a {@code ThreadPoolExecutor} on either engine: how it answers a changed
 * setting, and how an operator's rejection policy lies over the application's handler. It calls no
 * method of the executor, since a subclass may override any.
 */
public abstract class ExecutorPool extends QueueBackedPool {
  private final RejectionCounter rejections = new RejectionCounter();

  /** The application's handler while it is not the one installed; otherwise null. */
  private final AtomicReference<RejectedExecutionHandler> displacedHandler =
      new AtomicReference<>();

  private volatile QueueTraits traits;
  private volatile int ownQueueCapacity;

  /** Whether a plain queue's capacity has been read twice alike. A busy queue can mislead once. */
  private volatile boolean capacityIsCertain;

  private volatile @Nullable ManagedPool managed;
  private volatile @Nullable Runnable lastAct;

  protected ExecutorPool(BlockingQueue<Runnable> queue, Class<?> poolClass) {
    traits = new QueueTraits(queue, poolClass);
    ownQueueCapacity = traits.plainCapacity ? Queues.capacityOf(queue) : Settings.UNBOUNDED;
  }

  @Override
  public abstract List<WorkerSnapshot> workers();

  /** See {@link ControlWord}. */
  protected abstract int controlWord();

  /** Starts a worker, unless the pool is at its core size or, without {@code core}, its maximum. */
  protected abstract boolean addWorker(boolean core);

  protected abstract void interruptIdleWorkers();

  protected abstract void tryTerminate();

  protected abstract RejectedExecutionHandler handler();

  protected abstract void installHandler(RejectedExecutionHandler handler);

  /** Stores everything but the rejection policy. */
  protected abstract void storeLimits(Overrides values);

  /** Why the engine cannot limit a queue that holds tasks; null if it can. */
  protected abstract @Nullable String whyCapacityIsFixed();

  public final RejectionCounter rejections() {
    return rejections;
  }

  /** A task is being rejected. Returns what to call in place of the pool's handler. */
  public final RejectedExecutionHandler rejecting(RejectedExecutionHandler handler) {
    return rejections.rejecting(handler, runState() == RunState.RUNNING, traits.executeMayCatch);
  }

  @Override
  public final long rejectedTaskCount() {
    return rejections.count();
  }

  /** A queue that cannot ask its pool shows what it is only once it has refused with room. */
  @Override
  public QueueKind queueKind() {
    boolean threadsFirst =
        traits.offerAsksPool
            || (traits.mayRefuseWithRoom
                && ownQueueCapacity == Settings.UNBOUNDED
                && rejections.mostlyQueued());
    QueueKind kind = super.queueKind();
    return threadsFirst && kind == QueueKind.FIXED ? QueueKind.THREADS_FIRST : kind;
  }

  /** Goes by classes alone, since the settings file applies before the pool's first task. */
  @Override
  public final @Nullable String whyFixed(Setting setting) {
    if (setting != Setting.QUEUE_CAPACITY && setting != Setting.REJECTION_POLICY) {
      return null;
    }
    QueueKind kind = queueKind();
    if (kind == QueueKind.THREADS_FIRST
        || (kind == QueueKind.FIXED && traits.mayRefuseWithRoom && mayQueueRejectedTasks())) {
      return "This pool's queue "
          + (kind == QueueKind.THREADS_FIRST ? "refuses" : "has its own offer(), and may refuse")
          + " tasks so that threads are added first, and the pool then queues them after all. So "
          + (setting == Setting.QUEUE_CAPACITY
              ? "a queueCapacity would limit nothing."
              : "another rejectionPolicy would lose tasks that the queue has room for.")
          + " Change maximumPoolSize instead.";
    }
    boolean holdsTasks = kind != QueueKind.DELAYED && kind != QueueKind.HAND_OFF;
    return setting == Setting.QUEUE_CAPACITY && holdsTasks ? whyCapacityIsFixed() : null;
  }

  private boolean mayQueueRejectedTasks() {
    RejectedExecutionHandler displaced = displacedHandler.get();
    return traits.executeMayCatch
        || RejectionPolicy.of(displaced != null ? displaced : handler()).isCustom();
  }

  private void auditRejectionsIfNeeded() {
    if (mayQueueRejectedTasks()) {
      rejections.startAuditing();
    }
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
    auditRejectionsIfNeeded();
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
    auditRejectionsIfNeeded();
    return recordApplicationValue(Setting.REJECTION_POLICY, RejectionPolicy.of(handler));
  }

  /** The pool has nothing left to do. May be called more than once. */
  public final void terminating() {
    ManagedPool tuning = managed;
    if (tuning != null) {
      tuning.terminated();
    }
    Runnable act = lastAct;
    if (act != null) {
      act.run();
    }
  }

  /** The action runs under the pool's lock, perhaps more than once, and must not throw. */
  public final void whenTerminating(Runnable action) {
    lastAct = action;
  }

  /** The bound that the application gave its queue. */
  protected final int ownQueueCapacity() {
    return ownQueueCapacity;
  }

  /** Takes up the pool's queue, if the application has put another in place of the first. */
  @SuppressWarnings("ReferenceEquality")
  protected final void followQueue(Class<?> poolClass) {
    if (queue() != traits.get()) {
      traits = new QueueTraits(queue(), poolClass);
      ownQueueCapacity = traits.plainCapacity ? Queues.capacityOf(queue()) : Settings.UNBOUNDED;
      capacityIsCertain = false;
      auditRejectionsIfNeeded();
      recordApplicationValue(Setting.QUEUE_CAPACITY, ownQueueCapacity);
    }
  }

  /** Whether the queue's capacity can change other than through this view. */
  protected boolean capacityCanMove() {
    return !traits.plainCapacity || !capacityIsCertain;
  }

  @Override
  public void tick() {
    if (managed != null && capacityCanMove()) {
      int capacity = Queues.capacityOf(queue());
      capacityIsCertain = capacity == ownQueueCapacity;
      if (!capacityIsCertain) {
        ownQueueCapacity = capacity;
        recordApplicationValue(Setting.QUEUE_CAPACITY, capacity);
      }
    }
    if (runState() == RunState.RUNNING) {
      rejections.audit(this);
    }
  }

  @Override
  public final void store(Overrides values) {
    storeLimits(values);
    if (!values.has(Setting.REJECTION_POLICY)) {
      return;
    }
    RejectionPolicy wanted = values.over(settings()).rejectionPolicy();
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
    // Such a pool adds threads only as tasks arrive, and callers who are waiting send none.
    if (queueKind() == QueueKind.THREADS_FIRST
        && now.maximumPoolSize() > before.maximumPoolSize()) {
      startWorkersForBacklog(now.maximumPoolSize() - before.maximumPoolSize(), false);
    }
  }

  /** Does what the JDK's setter does once it has stored its value. */
  private void react(Setting setting, Settings before, Settings now) {
    if (idleWorkersMustLookAgain(setting, before, now)) {
      interruptIdleWorkers();
    } else if (setting == Setting.CORE_POOL_SIZE && now.corePoolSize() > before.corePoolSize()) {
      startWorkersForBacklog(now.corePoolSize() - before.corePoolSize(), true);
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

  private void startWorkersForBacklog(int newPlaces, boolean core) {
    int wanted = Math.min(newPlaces, queue().size());
    for (int started = 0; started < wanted; started++) {
      if (!addWorker(core) || queue().isEmpty()) {
        return;
      }
    }
  }

  @Override
  public final int prestartCoreThreads() {
    int started = 0;
    while (addWorker(true)) {
      started++;
    }
    return started;
  }

  @Override
  public final void purge() {
    rejections.removed(Queues.removeCancelled(queue()));
    tryTerminate();
  }
}
