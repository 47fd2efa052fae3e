package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.PublicPool;
import dev.pooltune.agent.jdk.WorkerList;
import dev.pooltune.core.executor.Queues;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pool of a connector or an {@code <Executor>} in Tomcat 9.0.52 and later. */
final class TomcatPool extends PublicPool {
  static final String POOL = "org.apache.tomcat.util.threads.ThreadPoolExecutor";
  static final String WORKER = POOL + "$Worker";

  private final int queueCapacity;
  private final boolean threadsFirst;

  TomcatPool(Object executor, Thread worker) {
    super("tomcat", executor, worker);
    HostMembers.require(executor, HostMembers.FIELD, "mainLock", "workers");
    queueCapacity = Queues.capacityOf(queue());
    // This is how Tomcat's TaskQueue learns of the pool that it makes grow.
    threadsFirst = HostMembers.has(queue(), "setParent", 1);
    meterTasks(threadsFirst ? QueueOrder.FIFO : QueueOrder.of(queue()));
  }

  @Override
  protected QueueKind readQueueKind() {
    return threadsFirst ? QueueKind.THREADS_FIRST : super.readQueueKind();
  }

  @Override
  public List<WorkerSnapshot> workers() {
    return WorkerList.of(executor(), meter());
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    switch (setting) {
      case QUEUE_CAPACITY:
        return "Tomcat answers a full queue by dropping the connection, with no response. To shed load all the same, start it with maxQueueSize.";
      case REJECTION_POLICY:
        return "Tomcat relies on its own handling of rejected tasks.";
      default:
        return null;
    }
  }

  @Override
  protected int queueCapacity() {
    return queueCapacity;
  }
}
