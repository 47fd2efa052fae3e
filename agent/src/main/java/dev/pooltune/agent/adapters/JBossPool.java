package dev.pooltune.agent.adapters;

import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The {@code EnhancedQueueExecutor} of JBoss Threads 2 and 3. It keeps statistics only if system
 * properties say so. Without them version 3 answers -1, which is our UNKNOWN, but version 2 says 0.
 */
final class JBossPool extends JdkStylePool {
  static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";
  static final String WORKER = POOL + "$ThreadBody";
  static final String TASK = POOL + "$Task";

  private static final String TASK_NODE = POOL + "$TaskNode";
  private static final int MOST_THREADS = (1 << 20) - 1;
  private static final int MOST_NODES_COUNTED = 10_000;

  private final boolean keepsStatistics;
  private final boolean countsActive;
  private final boolean countsQueue;

  /** The diagnosis would take what was rejected before the pool was found for news. */
  private final long rejectedEarlier;

  JBossPool(Object executor, Thread worker) {
    super(executor, worker);
    HostMembers.require(executor, 1, "setMaximumQueueSize");
    keepsStatistics = (Boolean) HostMembers.field(executor, "UPDATE_STATISTICS");
    countsActive =
        keepsStatistics || HostMembers.has(executor, "UPDATE_ACTIVE_COUNT", HostMembers.FIELD);
    countsQueue =
        (Boolean)
            HostMembers.get(HostMembers.get(executor, "getThreadPoolMXBean"), "isQueueBounded");
    rejectedEarlier = (Long) HostMembers.get(executor, "getRejectedTaskCount");
  }

  @Override
  public String engine() {
    return "jboss";
  }

  @Override
  public String queueType() {
    return "built in";
  }

  @Override
  public QueueKind queueKind() {
    boolean queuesFirst = (Float) HostMembers.get(executor(), "getGrowthResistance") >= 1;
    return queuesFirst ? QueueKind.RESIZABLE : QueueKind.THREADS_FIRST;
  }

  @Override
  public boolean queueCanGrow() {
    return countsQueue;
  }

  @Override
  public int activeCount() {
    return countsActive ? super.activeCount() : UNKNOWN;
  }

  @Override
  public int queueLength() {
    return countsQueue ? number("getQueueSize") : countTaskNodes();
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
    return keepsStatistics ? super.completedTaskCount() : UNKNOWN;
  }

  @Override
  public long rejectedTaskCount() {
    return keepsStatistics
        ? (Long) HostMembers.get(executor(), "getRejectedTaskCount") - rejectedEarlier
        : UNKNOWN;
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
  int queueCapacity() {
    return countsQueue ? number("getMaximumQueueSize") : Settings.UNBOUNDED;
  }

  @Override
  RejectionPolicy rejectionPolicy() {
    return RejectionPolicy.custom(
        HostMembers.get(executor(), "getHandoffExecutor").getClass().getName());
  }

  @Override
  void write(Settings current, Settings wanted) {
    if (current.queueCapacity() != wanted.queueCapacity()) {
      call("setMaximumQueueSize", wanted.queueCapacity());
    }
    super.write(current, wanted);
  }

  /** A pool without a queue limit, as Quarkus makes it, does not count its linked list. */
  private int countTaskNodes() {
    int count = 0;
    Object node = head();
    for (int step = 0; step < MOST_NODES_COUNTED; step++) {
      Object next = HostMembers.call(node, "getNext");
      if (next == null || !next.getClass().getName().equals(TASK_NODE)) {
        break;
      }
      // A node links to itself once a worker has taken it, and all before it.
      count = next == node ? 0 : count + 1;
      node = next == node ? head() : next;
    }
    return count;
  }

  private Object head() {
    Object executor = executor();
    return HostMembers.has(executor, "unsharedTaskNodes", HostMembers.FIELD)
        ? HostMembers.get(executor, "getHead", HostMembers.field(executor, "unsharedTaskNodes"))
        : HostMembers.field(executor, "head");
  }
}
