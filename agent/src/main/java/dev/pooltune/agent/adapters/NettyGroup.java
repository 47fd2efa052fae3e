package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.ReadOnlyPool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.Timings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A group of Netty's event loops, read-only. A loop is busy while it runs a task or handles what
 * its selector has found. Waits are not timed: that would make all the loops share a counter.
 */
final class NettyGroup extends ReadOnlyPool {
  static final String CONCURRENT = "io.netty.util.concurrent.";
  static final String CHANNEL = "io.netty.channel.";
  static final String POOL = CONCURRENT + "MultithreadEventExecutorGroup";
  static final String LOOP = CONCURRENT + "SingleThreadEventExecutor";

  private final int size;

  /** False for the groups that are meant for blocking work, like DefaultEventExecutorGroup. */
  private final boolean servesSockets;

  NettyGroup(Object executor, Thread worker) {
    super("netty", executor, worker);
    size = loops().length;
    Object loop = loops()[0];
    servesSockets = !(queueOf(loop) instanceof BlockingQueue);
    if (queueOf(loop).getClass().getName().endsWith("util.internal.MpscLinkedQueue")) {
      throw new IllegalStateException("only the loop itself may ask this queue for its length");
    }
    Object transport =
        HostMembers.has(loop, "ioHandler", HostMembers.FIELD)
            ? HostMembers.field(loop, "ioHandler")
            : loop;
    if (servesSockets && !isKnown(transport)) {
      throw new IllegalStateException(transport.getClass().getName() + " is neither NIO nor epoll");
    }
    meterTasks(QueueOrder.UNKNOWN);
  }

  /** Whether the transport has a method that the adapter patches, or handles nothing itself. */
  private static boolean isKnown(Object transport) {
    return transport.getClass().getName().endsWith(".LocalIoHandler")
        || Arrays.stream(transport.getClass().getDeclaredMethods())
            .map(
                method ->
                    Place.HANDLES
                        + Adapter.unshaded(method.getDeclaringClass().getName())
                        + "#"
                        + method.getName())
            .anyMatch(Arrays.asList(Adapter.NETTY.places)::contains);
  }

  private Object[] loops() {
    return (Object[]) HostMembers.field(executor(), "children");
  }

  /** Not {@code pendingTasks()}, which in some versions waits for the loop. */
  private static Queue<?> queueOf(Object loop) {
    return (Queue<?>) HostMembers.field(loop, "taskQueue");
  }

  @Override
  public int queueLength() {
    return Arrays.stream(loops()).mapToInt(loop -> queueOf(loop).size()).sum();
  }

  @Override
  public int poolSize() {
    return workers().size();
  }

  @Override
  public int activeCount() {
    return (int) workers().stream().filter(WorkerSnapshot::isBusy).count();
  }

  @Override
  public List<WorkerSnapshot> workers() {
    List<WorkerSnapshot> workers = Objects.requireNonNull(super.workers());
    workers.replaceAll(
        worker ->
            worker.completedTasks() == 0 && !worker.isBusy() && isHeldUp(worker.thread())
                ? new WorkerSnapshot(worker.thread(), true, 0, null, Double.NaN)
                : worker);
    return workers;
  }

  /** Tells a loop that was blocked before the agent came, and so has reported nothing. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isHeldUp(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    boolean awaitsWork =
        !servesSockets
            || thread.getState() == Thread.State.RUNNABLE
            || (blocker != null && blocker.getClass().getName().endsWith("IoHandler"));
    return !awaitsWork
        || Arrays.stream(loops())
            .anyMatch(
                loop ->
                    HostMembers.fieldOrNull(loop, "thread") == thread && queueOf(loop).size() > 0);
  }

  @Override
  public @Nullable Timings queueWaits() {
    return null;
  }

  @Override
  public double oldestQueuedMillis() {
    return Double.NaN;
  }

  @Override
  protected QueueKind readQueueKind() {
    return servesSockets ? QueueKind.EVENT_LOOP : QueueKind.PER_WORKER;
  }

  @Override
  public Settings settings() {
    return sizes(size, size);
  }

  @Override
  public String whyFixed(Setting setting) {
    return "Netty fixes a group's size when it is made.";
  }
}
