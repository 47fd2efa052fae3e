package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.ForeignPool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A {@link ForkJoinPool}, read-only. Its parallelism shows as the core size. */
final class ForkJoinView extends ForeignPool {
  static final String POOL = "java.util.concurrent.ForkJoinPool";
  static final String WORKER = "java.util.concurrent.ForkJoinWorkerThread";

  private static final String READ_ONLY = "A ForkJoinPool cannot be tuned here.";

  private final Threads threads = new Threads();
  private final String queuesField;

  ForkJoinView(Object executor, Thread worker) {
    super("forkjoin", executor, worker);
    queuesField = HostMembers.has(executor, "queues", HostMembers.FIELD) ? "queues" : "workQueues";
    HostMembers.require(executor, HostMembers.FIELD, queuesField);
  }

  /**
   * Nothing marks where one task ends and the next begins. But a thread that has not moved is
   * surely on the same task, so its progress stands in for its count of tasks.
   */
  @Override
  public List<WorkerSnapshot> workers() {
    List<WorkerSnapshot> workers = new ArrayList<>();
    Object[] queues = (Object[]) HostMembers.fieldOrNull(executor(), queuesField);
    for (Object queue : queues == null ? new Object[0] : queues) {
      Thread owner = queue == null ? null : (Thread) HostMembers.fieldOrNull(queue, "owner");
      if (owner != null && owner.isAlive()) {
        workers.add(snapshotOf(owner));
      }
    }
    return workers;
  }

  @SuppressWarnings({
    "ReferenceEquality",
    "deprecation"
  }) // getId's successor is missing before JDK 19.
  private WorkerSnapshot snapshotOf(Thread worker) {
    boolean busy = LockSupport.getBlocker(worker) != executor();
    long progress = busy ? threads.progress(worker.getId()) : 0;
    long count = progress == Threads.UNKNOWN ? System.nanoTime() : progress;
    return new WorkerSnapshot(worker, busy, count, null, Double.NaN);
  }

  /** The number in a default name depends on how many pools were made before. */
  @Override
  public Origin origin() {
    Origin own = super.origin();
    String thread = own.name();
    if (thread.startsWith("ForkJoinPool.commonPool-")) {
      return Origin.named("ForkJoinPool.commonPool");
    }
    return thread.startsWith("ForkJoinPool-") ? Origin.named("ForkJoinPool") : own;
  }

  @Override
  public String queueType() {
    return "work stealing";
  }

  @Override
  public int poolSize() {
    return pool().getPoolSize();
  }

  @Override
  public int activeCount() {
    return pool().getActiveThreadCount();
  }

  @Override
  public int queueLength() {
    return (int) Math.min(Integer.MAX_VALUE, pool().getQueuedTaskCount() + backlog());
  }

  /** Forked tasks wait in their workers' queues by design, so only submissions count. */
  @Override
  public int backlog() {
    return pool().getQueuedSubmissionCount();
  }

  @Override
  public @Nullable List<String> queuedTaskClasses(int limit) {
    return null;
  }

  @Override
  protected BlockingQueue<Runnable> queue() {
    return NO_QUEUE;
  }

  @Override
  public String whyFixed(Setting setting) {
    return READ_ONLY;
  }

  @Override
  public Settings settings() {
    return new Settings(
        pool().getParallelism(), UNKNOWN, UNKNOWN, true, Settings.UNBOUNDED, RejectionPolicy.ABORT);
  }

  @Override
  protected void write(Settings current, Settings wanted) {
    throw new UnsupportedOperationException(READ_ONLY);
  }

  private ForkJoinPool pool() {
    return (ForkJoinPool) executor();
  }
}
