package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.executor.ExecutorPool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler of Reactor's or RxJava's, read-only. Each of its workers is a scheduled pool whose
 * one thread keeps tasks in order. Those get no MBean, so that nobody can grow one, and are summed
 * here. What they have in common is their thread factory, which stands for the executor.
 */
public final class SchedulerPool extends ReadOnlyPool {
  /** The scheduler of Reactor's that is about to make a worker on this thread. */
  private static final ThreadLocal<WeakReference<Object>> MAKER = new ThreadLocal<>();

  private final Set<Member> members = ConcurrentHashMap.newKeySet();
  private final AtomicLong completedByFormerMembers = new AtomicLong();
  private final AtomicLong highestCompleted = new AtomicLong();
  private volatile Settings settings;
  private volatile @Nullable WeakReference<Object> scheduler;
  private volatile @Nullable String threadName;
  private volatile boolean hasRun;

  /** Guarded by this. */
  private boolean ended;

  private SchedulerPool(String library, Object factory, @Nullable Object maker, boolean metered) {
    super(library, factory, Thread.currentThread());
    scheduler = maker == null ? null : new WeakReference<>(maker);
    settings = settingsOf(maker);
    if (metered) {
      meterTasks(QueueOrder.DELAYED);
    }
  }

  public static void aboutToMakeWorker(Object scheduler) {
    MAKER.set(new WeakReference<>(scheduler));
  }

  /** Adds a worker to its scheduler's pool, which is registered if it is the first. */
  static void add(
      PoolRegistry registry,
      String library,
      Object factory,
      Origin origin,
      ExecutorPool worker,
      boolean metered) {
    Member member = new Member(worker, !metered);
    WeakReference<Object> announced = MAKER.get();
    MAKER.remove();
    Object maker = announced == null ? null : announced.get();
    ManagedPool known = registry.findForeign(factory);
    if (known != null && ((SchedulerPool) known.view()).admit(member, maker, known)) {
      return;
    } else if (known != null) {
      known.terminated();
    }
    SchedulerPool made = new SchedulerPool(library, factory, maker, metered);
    // It would count as ended if a tick found it empty.
    made.members.add(member);
    // Only a scheduler that tells when it is disposed of can be a leak, and so gets a site.
    ManagedPool managed =
        registry.addForeign(factory, made, maker == null ? Origin.named(origin.name()) : origin);
    ((SchedulerPool) managed.view()).admit(member, maker, managed);
  }

  /** Returns false if this pool has ended. */
  @SuppressWarnings("ReferenceEquality")
  private synchronized boolean admit(Member member, @Nullable Object maker, ManagedPool managed) {
    ExecutorPool worker = member.get();
    if (ended || worker == null) {
      return false;
    }
    WeakReference<Object> first = scheduler;
    if (maker != null && first != null && first.get() != maker) {
      // Several schedulers share the factory, so the limits of one say nothing.
      scheduler = null;
      settings = settingsOf(null);
    }
    PoolStatistics whole = statistics();
    if (whole != null) {
      worker.reportTo(whole);
    }
    members.add(member);
    worker.whenTerminating(
        () -> {
          try {
            remove(member);
            // At once, or a scheduler that is collected before the next tick would pass for a leak.
            if (runState() == RunState.TERMINATED) {
              managed.terminated();
            }
          } catch (RuntimeException | VirtualMachineError | LinkageError unmeasured) {
            // The next tick tries again.
          }
        });
    return true;
  }

  private void remove(Member member) {
    ExecutorPool worker = member.get();
    if (members.remove(member) && worker != null) {
      hasRun = hasRun || worker.largestPoolSize() > 0;
      completedByFormerMembers.addAndGet(worker.completedTaskCount());
    }
  }

  private static Settings settingsOf(@Nullable Object scheduler) {
    int core = UNKNOWN;
    int maximum = UNKNOWN;
    if (scheduler != null && HostMembers.has(scheduler, "maxThreads", HostMembers.FIELD)) {
      core = 0;
      maximum = (Integer) HostMembers.field(scheduler, "maxThreads");
    } else if (scheduler != null && HostMembers.has(scheduler, "n", HostMembers.FIELD)) {
      core = (Integer) HostMembers.field(scheduler, "n");
      maximum = core;
    }
    // Reactor bounds each worker's queue, which is no capacity of the whole.
    return sizes(core, maximum).with(Setting.QUEUE_CAPACITY, UNKNOWN);
  }

  /** An elastic scheduler outlives its workers. A placeholder's only worker never gets a thread. */
  @Override
  public RunState runState() {
    boolean over = isCollected() || (members.isEmpty() && (!hasRun || isDisposed()));
    synchronized (this) {
      ended |= over && (members.isEmpty() || isCollected());
      return ended ? RunState.TERMINATED : RunState.RUNNING;
    }
  }

  private boolean isDisposed() {
    WeakReference<Object> known = scheduler;
    Object live = known == null ? null : known.get();
    return live == null
        ? known != null
        : HostMembers.has(live, "isDisposed", 0) && (Boolean) HostMembers.get(live, "isDisposed");
  }

  @Override
  public void tick() {
    super.tick();
    for (Member member : members) {
      ExecutorPool worker = member.get();
      if (worker == null || worker.runState() == RunState.TERMINATED) {
        remove(member);
      } else {
        worker.tick();
        threadName = threadName != null ? threadName : worker.workerThreadName();
      }
    }
  }

  private Stream<ExecutorPool> live() {
    return members.stream()
        .map(Member::get)
        .filter(Objects::nonNull)
        .filter(worker -> worker.runState() != RunState.TERMINATED);
  }

  @Override
  public int poolSize() {
    return live().mapToInt(Pool::poolSize).sum();
  }

  @Override
  public int activeCount() {
    return live().mapToInt(Pool::activeCount).sum();
  }

  @Override
  public int queueLength() {
    return live().mapToInt(Pool::queueLength).sum();
  }

  @Override
  public int backlog() {
    return live().mapToInt(Pool::backlog).sum();
  }

  @Override
  public double oldestQueuedMillis() {
    return live().mapToDouble(Pool::oldestQueuedMillis).max().orElse(0);
  }

  /** Never falls, though a member that is just leaving is missed. */
  @Override
  public long completedTaskCount() {
    long former = completedByFormerMembers.get();
    return highestCompleted.accumulateAndGet(
        former + live().mapToLong(Pool::completedTaskCount).sum(), Math::max);
  }

  @Override
  public List<WorkerSnapshot> workers() {
    return live().flatMap(worker -> worker.workers().stream()).collect(Collectors.toList());
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    List<String> names = new ArrayList<>();
    live()
        .forEach(
            worker ->
                names.addAll(
                    Objects.requireNonNull(worker.queuedTaskClasses(limit - names.size()))));
    return names;
  }

  @Override
  public @Nullable String workerThreadName() {
    return threadName;
  }

  @Override
  protected QueueKind readQueueKind() {
    return QueueKind.PER_WORKER;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String whyFixed(Setting setting) {
    return "A scheduler's limits are fixed when it is made.";
  }

  /** Weak, since the view of a pool on our engine holds the pool, and so the factory. */
  private static final class Member extends WeakReference<ExecutorPool> {
    /** A pool that is older than the agent does not hold its view, nor the view that pool. */
    @SuppressWarnings("unused")
    private final @Nullable ExecutorPool kept;

    Member(ExecutorPool view, boolean older) {
      super(view);
      kept = older ? view : null;
    }
  }
}
