package dev.pooltune.core.executor;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.stats.QueueOrder;
import dev.pooltune.core.stats.TaskInfo;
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
    return isDelayed() ? DelayedTasks.lateNanos(queue().peek()) / 1e6 : Double.NaN;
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
