package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.PublicPool;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.PoolMeter;
import dev.pooltune.core.stats.QueueOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The {@code EnhancedQueueExecutor} of JBoss Threads 2 and 3. It keeps statistics only if system
 * properties say so. Without them version 3 answers -1, which is our UNKNOWN, but version 2 says 0.
 */
final class JBossPool extends PublicPool {
  static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";
  static final String WORKER = POOL + "$ThreadBody";

  private static final String TASK_NODE = POOL + "$TaskNode";
  private static final int MOST_THREADS = (1 << 20) - 1;
  private static final int MOST_NODES_COUNTED = 10_000;

  private final boolean keepsStatistics;
  private final boolean countsQueue;
  private final PoolMeter tasks;

  JBossPool(Object executor, Thread worker) {
    super("jboss", executor, worker);
    HostMembers.require(executor, 1, "setMaximumQueueSize");
    keepsStatistics = (Boolean) HostMembers.field(executor, "UPDATE_STATISTICS");
    countsQueue = (Boolean) HostMembers.get(get("getThreadPoolMXBean"), "isQueueBounded");
    HostMembers.require(executor, HostMembers.FIELD, "runningThreads", "TERMINATE_REQUESTED");
    tasks = meterTasks(QueueOrder.FIFO);
  }

  @Override
  public String queueType() {
    return "built in";
  }

  @Override
  protected QueueKind readQueueKind() {
    boolean queuesFirst = (Float) get("getGrowthResistance") >= 1;
    return queuesFirst ? QueueKind.RESIZABLE : QueueKind.THREADS_FIRST;
  }

  @Override
  public boolean queueCanGrow() {
    return countsQueue;
  }

  @Override
  public int activeCount() {
    // The meter misses tasks that began before the agent came, but none is queued beside an idle
    // thread.
    return taskNodes(1).isEmpty() ? tasks.activeCount() : poolSize();
  }

  @Override
  public int queueLength() {
    return countsQueue ? number("getQueueSize") : taskNodes(MOST_NODES_COUNTED).size();
  }

  @Override
  public List<String> queuedTaskClasses(int limit) {
    List<String> names = new ArrayList<>();
    for (Object node : taskNodes(limit)) {
      Object task = HostMembers.fieldOrNull(node, "task");
      // The pool wraps each task, to carry its context class loader.
      if (task != null
          && task.getClass().getName().startsWith("org.jboss.threads.")
          && HostMembers.has(task, "delegate", HostMembers.FIELD)) {
        task = HostMembers.field(task, "delegate");
      }
      if (task instanceof Runnable) {
        names.add(describe((Runnable) task).name);
      }
    }
    return names;
  }

  @Override
  public int largestPoolSize() {
    return keepsStatistics ? super.largestPoolSize() : UNKNOWN;
  }

  @Override
  public int largestQueueLength() {
    return keepsStatistics && countsQueue ? number("getLargestQueueSize") : UNKNOWN;
  }

  @Override
  public long completedTaskCount() {
    return tasks.completedTasks();
  }

  @Override
  public @Nullable String whyFixed(Setting setting) {
    if (setting == Setting.REJECTION_POLICY) {
      return "A JBoss pool gives rejected tasks to its hand-off executor.";
    }
    return setting == Setting.QUEUE_CAPACITY && !countsQueue
        ? "This JBoss pool was made without a queue limit."
        : null;
  }

  @Override
  public @Nullable String whyRefused(Settings wanted) {
    if (wanted.keepAliveNanos() <= 0) {
      return "A JBoss pool needs a keep-alive time. Use 1 ms or more.";
    }
    return wanted.maximumPoolSize() > MOST_THREADS
        ? "A JBoss pool cannot count that many threads. Use at most " + MOST_THREADS + "."
        : null;
  }

  @Override
  public void purge() {
    throw new UnsupportedOperationException("This pool cannot purge its queue.");
  }

  @Override
  protected BlockingQueue<Runnable> queue() {
    return NO_QUEUE;
  }

  @Override
  protected int queueCapacity() {
    return countsQueue ? number("getMaximumQueueSize") : Settings.UNBOUNDED;
  }

  @Override
  protected RejectionPolicy rejectionPolicy() {
    return RejectionPolicy.custom(get("getHandoffExecutor").getClass().getName());
  }

  @Override
  protected void write(Settings current, Settings wanted) {
    if (current.queueCapacity() != wanted.queueCapacity()) {
      call("setMaximumQueueSize", wanted.queueCapacity());
    }
    super.write(current, wanted);
  }

  /**
   * A worker leaves a lower maximum only when it finds the queue empty. So in place of the next
   * task it is shown the node that ends the queue of a pool that is shut down.
   */
  @Override
  public Object steer(Object node) {
    if (!hasSurplus() || !node.getClass().getName().equals(TASK_NODE)) {
      return node;
    }
    Collection<?> running = (Collection<?>) HostMembers.field(executor(), "runningThreads");
    Object end = HostMembers.field(executor(), "TERMINATE_REQUESTED");
    int maximum = number("getMaximumPoolSize");
    // The pool's own count falls later, and too many workers would leave meanwhile.
    synchronized (this) {
      return running.size() > Math.max(1, maximum) && running.remove(Thread.currentThread())
          ? end
          : node;
    }
  }

  /** Idle workers leave by themselves, and may do so just as the last busy one is steered out. */
  @Override
  protected void shedThreads(long deadlineNanos) {
    if (poolSize() == 0 && runState() == RunState.RUNNING) {
      startWorkersForBacklog(1);
    }
  }

  @Override
  public @Nullable String remarkOnMaximum() {
    return hasSurplus() ? SURPLUS_LEAVES : null;
  }

  /** The start of the queue, a linked list. Without a limit, as in Quarkus, nobody counts it. */
  private List<Object> taskNodes(int limit) {
    List<Object> nodes = new ArrayList<>();
    Object node = head();
    for (int step = 0; step < MOST_NODES_COUNTED && nodes.size() < limit; step++) {
      Object next = HostMembers.call(node, "getNext");
      if (next == null || !next.getClass().getName().equals(TASK_NODE)) {
        break;
      }
      if (next == node) {
        // A node links to itself once a worker has taken it, and all before it.
        nodes.clear();
        node = head();
      } else {
        nodes.add(next);
        node = next;
      }
    }
    return nodes;
  }

  private Object head() {
    Object executor = executor();
    return HostMembers.has(executor, "unsharedTaskNodes", HostMembers.FIELD)
        ? HostMembers.get(executor, "getHead", HostMembers.field(executor, "unsharedTaskNodes"))
        : HostMembers.field(executor, "head");
  }
}
