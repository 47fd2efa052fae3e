package dev.pooltune.agent.adapters;

import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The pool of a connector or an {@code <Executor>} in Tomcat 9.0.52 and later. */
final class TomcatPool extends JdkStylePool {
  static final String POOL = "org.apache.tomcat.util.threads.ThreadPoolExecutor";
  static final String WORKER = POOL + "$Worker";

  private final int queueCapacity;
  private final QueueKind queueKind;

  TomcatPool(Object executor, Thread worker) {
    super(executor, worker);
    queueCapacity = Queues.capacityOf(queue());
    // This is how Tomcat's TaskQueue learns of the pool that it makes grow.
    boolean threadsFirst = HostMembers.has(queue(), "setParent", 1);
    queueKind =
        threadsFirst
            ? QueueKind.THREADS_FIRST
            : queueCapacity == 0 ? QueueKind.HAND_OFF : QueueKind.FIXED;
  }

  @Override
  public String engine() {
    return "tomcat";
  }

  @Override
  public String queueType() {
    return queue().getClass().getName();
  }

  @Override
  public QueueKind queueKind() {
    return queueKind;
  }

  @Override
  public int queueLength() {
    return queue().size();
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    return classesOf(queue(), limit);
  }

  @Override
  public List<WorkerSnapshot> workers() {
    Object[] workers;
    Lock lock = (Lock) HostMembers.field(executor(), "mainLock");
    Collection<?> guarded = (Collection<?>) HostMembers.field(executor(), "workers");
    lock.lock();
    try {
      workers = guarded.toArray();
    } finally {
      lock.unlock();
    }
    List<WorkerSnapshot> snapshots = new ArrayList<>();
    for (Object worker : workers) {
      Thread thread = (Thread) HostMembers.field(worker, "thread");
      boolean busy = (Boolean) HostMembers.get(worker, "isLocked");
      long completed = (Long) HostMembers.field(worker, "completedTasks");
      snapshots.add(new WorkerSnapshot(thread, busy, completed, null, Double.NaN));
    }
    return snapshots;
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    switch (setting) {
      case QUEUE_CAPACITY:
        return "Tomcat fixes its queue's capacity as it starts, from maxQueueSize.";
      case REJECTION_POLICY:
        return "Tomcat relies on its own handling of rejected tasks.";
      default:
        return null;
    }
  }

  @Override
  public void purge() {
    call("purge");
  }

  @Override
  int queueCapacity() {
    return queueCapacity;
  }

  @Override
  RejectionPolicy rejectionPolicy() {
    Object handler = HostMembers.get(executor(), "getRejectedExecutionHandler");
    return RejectionPolicy.custom(handler.getClass().getName());
  }

  private BlockingQueue<?> queue() {
    return (BlockingQueue<?>) HostMembers.get(executor(), "getQueue");
  }
}
