package dev.pooltune.agent.virtual;

import dev.pooltune.agent.jdk.JdkFutures;
import dev.pooltune.agent.jdk.NewPools;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.ThreadNames;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.Failure;
import dev.pooltune.core.stats.PerTaskMeter;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import dev.pooltune.core.support.RunningJdk;
import java.util.List;
import java.util.concurrent.PooltuneHooks;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One source of virtual threads, as a pool: its workers are the threads that run, and its queue is
 * those that wait at the limit. It appears with its first thread and then stays, so that a limit
 * outlasts the short-lived executors that are made in one place.
 */
final class VirtualPool implements Pool {
  final int number;
  final Gate gate = new Gate();
  final PerTaskMeter meter = new PerTaskMeter(JdkFutures.INSTANCE);

  private final PoolRegistry registry;
  private final Origin origin;
  private final @Nullable String threadName;
  private final String prefix;
  private final AtomicBoolean announced = new AtomicBoolean();
  private volatile boolean skipped;

  @SuppressWarnings("UnusedVariable") // The registry holds it only weakly.
  private @Nullable ManagedPool managed;

  VirtualPool(PoolRegistry registry, int number, Origin origin, @Nullable String threadName) {
    this.registry = registry;
    this.number = number;
    this.origin = origin;
    this.threadName = threadName;
    prefix = threadName == null ? "" : ThreadNames.pattern(threadName).replace("*", "");
  }

  /** Whether the name is that of the first thread, but for its number. It allocates nothing. */
  boolean isPrefixOf(String name) {
    int end = name.length();
    while (end > prefix.length() && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end == prefix.length() && name.startsWith(prefix);
  }

  /** Called on the thread that makes a virtual one. */
  Runnable wrap(Runnable task) {
    if (!announced.get() && !announced.getAndSet(true)) {
      skipped = NewPools.skips(registry, registry.options().log(), origin);
      managed = skipped ? null : RunningJdk.privileged(() -> registry.add(this, this, origin));
    }
    if (skipped) {
      return task;
    }
    meter.submitted();
    return new VirtualTask(this, task);
  }

  @Override
  public String engine() {
    return "virtual";
  }

  @Override
  public boolean isThreadPerTask() {
    return true;
  }

  @Override
  public String poolClass() {
    return "java.lang.VirtualThread";
  }

  @Override
  public String queueType() {
    return "threads waiting at the limit";
  }

  @Override
  public QueueKind queueKind() {
    return QueueKind.THREADS_FIRST;
  }

  @Override
  public RunState runState() {
    return RunState.RUNNING;
  }

  @Override
  public int poolSize() {
    return gate.running();
  }

  @Override
  public int activeCount() {
    return gate.running();
  }

  @Override
  public int largestPoolSize() {
    return meter.mostRunning();
  }

  @Override
  public int queueLength() {
    return gate.waiting();
  }

  @Override
  public long completedTaskCount() {
    return gate.completed();
  }

  @Override
  public long rejectedTaskCount() {
    return 0;
  }

  @Override
  public long failedTaskCount() {
    return meter.failures.count();
  }

  @Override
  public List<Failure> failures() {
    return meter.failures.recent();
  }

  @Override
  public Timings queueWaits() {
    return meter.waits;
  }

  @Override
  public Timings runTimes() {
    return meter.runTimes;
  }

  @Override
  public long[] recentSubmitters() {
    return meter.submitters.ids();
  }

  @Override
  public @Nullable String workerThreadName() {
    return threadName;
  }

  @Override
  public List<WorkerSnapshot> workers() {
    return meter.runningTasks();
  }

  @Override
  public boolean blocksOnlyInItsQueue() {
    return true;
  }

  @Override
  public void tick() {
    meter.tick();
  }

  @Override
  public Settings settings() {
    return new Settings(0, gate.limit(), UNKNOWN, true, Settings.UNBOUNDED, RejectionPolicy.ABORT);
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    return setting == Setting.MAXIMUM_POOL_SIZE
        ? null
        : "Virtual threads are not kept for reuse, and none is turned away. Set maximumPoolSize.";
  }

  /** The application has no setters to report. */
  @Override
  public boolean reportsApplicationSetters() {
    return true;
  }

  @Override
  public void store(Overrides values) {
    int limit = values.over(settings()).maximumPoolSize();
    boolean limited = limit < Integer.MAX_VALUE;
    if (limited != (gate.limit() < Integer.MAX_VALUE) && origin.matches("org.eclipse.jetty.*")) {
      PooltuneHooks.limitedJettySources.addAndGet(limited ? 1 : -1);
    }
    gate.setLimit(limit);
  }

  /** No change starts a thread, so any traits will do. */
  @Override
  public ThreadTraits submitter() {
    return ThreadTraits.of(Thread.currentThread());
  }
}
