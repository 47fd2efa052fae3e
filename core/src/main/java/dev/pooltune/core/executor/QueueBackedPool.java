package dev.pooltune.core.executor;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.Failure;
import dev.pooltune.core.stats.PoolStatistics;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.Timings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The part of a pool's view that is read from its {@link BlockingQueue}. */
public abstract class QueueBackedPool implements Pool {
  private final DelayedTasks delayedTasks = new DelayedTasks();

  protected abstract BlockingQueue<Runnable> queue();

  protected abstract TaskInfo describe(Runnable task);

  /** What the pool's workers measure, if they do. */
  protected @Nullable PoolStatistics statistics() {
    return null;
  }

  /** Has a new scheduled pool measure for the larger pool that it is part of. */
  public final void reportTo(PoolStatistics whole) {
    PoolStatistics own = statistics();
    if (own != null) {
      own.reportTo(whole);
    }
  }

  @Override
  public long failedTaskCount() {
    PoolStatistics measured = statistics();
    return measured == null ? UNKNOWN : measured.failures().count();
  }

  @Override
  public List<Failure> failures() {
    PoolStatistics measured = statistics();
    return measured == null ? Pool.super.failures() : measured.failures().recent();
  }

  @Override
  public List<DeadTask> deadTasks() {
    PoolStatistics measured = statistics();
    return measured == null ? Pool.super.deadTasks() : measured.failures().deadTasks();
  }

  @Override
  public @Nullable Timings queueWaits() {
    PoolStatistics measured = statistics();
    return measured == null ? null : measured.waitTimings();
  }

  @Override
  public @Nullable Timings runTimes() {
    PoolStatistics measured = statistics();
    return measured == null ? null : measured.runTimings();
  }

  @Override
  public long[] recentSubmitters() {
    PoolStatistics measured = statistics();
    return measured == null ? Pool.super.recentSubmitters() : measured.submitters().ids();
  }

  @Override
  public String queueType() {
    return queue().getClass().getName();
  }

  @Override
  public QueueKind queueKind() {
    switch (QueueOrder.of(queue())) {
      case DELAYED:
        return QueueKind.DELAYED;
      case HAND_OFF:
        return QueueKind.HAND_OFF;
      default:
        return QueueKind.FIXED;
    }
  }

  @Override
  public int queueLength() {
    return queue().size();
  }

  @Override
  public int backlog() {
    return isDelayed() ? DelayedTasks.due(queue()) : queueLength();
  }

  @Override
  public double oldestQueuedMillis() {
    if (isDelayed()) {
      return DelayedTasks.lateNanos(queue().peek()) / 1e6;
    }
    PoolStatistics measured = statistics();
    return measured == null ? Double.NaN : measured.oldestQueuedMillis();
  }

  @Override
  public final @Nullable TaskInfo overdueTask() {
    Runnable head = isDelayed() ? queue().peek() : null;
    long lateNanos = DelayedTasks.lateNanos(head);
    if (head == null || lateNanos == 0) {
      return null;
    }
    TaskInfo task = describe(head);
    return new TaskInfo(task.name, task.periodNanos, lateNanos);
  }

  /** Only a delay queue is searched: any other gets rid of its cancelled tasks as it moves. */
  @Override
  public final int cancelledInQueue() {
    return isDelayed() ? delayedTasks.cancelled(queue(), System.nanoTime()) : 0;
  }

  private boolean isDelayed() {
    return queueKind() == QueueKind.DELAYED;
  }

  @Override
  public @Nullable List<String> queuedTaskClasses(int limit) {
    List<String> classes = new ArrayList<>();
    Iterator<Runnable> tasks = queue().iterator();
    while (classes.size() < limit && tasks.hasNext()) {
      classes.add(describe(tasks.next()).name);
    }
    return classes;
  }
}
