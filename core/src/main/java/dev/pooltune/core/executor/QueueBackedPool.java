package dev.pooltune.core.executor;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.stats.QueueOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The part of a pool's view that is read from its {@link BlockingQueue}. */
public abstract class QueueBackedPool implements Pool {
  protected abstract BlockingQueue<Runnable> queue();

  /** The class of the application's own work in a task. */
  protected abstract String classOf(Runnable task);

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

  /** Why {@code execute} cannot apply a limit to this queue; null if it can. */
  protected final @Nullable String whyQueueHasNoLimit() {
    switch (queueKind()) {
      case DELAYED:
        return "A scheduled pool's queue holds tasks until they are due, and cannot refuse them."
            + " Raise CorePoolSize if they start late.";
      case HAND_OFF:
        return "A SynchronousQueue holds no tasks, so it has no capacity to change."
            + " Change MaximumPoolSize instead.";
      default:
        return null;
    }
  }

  @Override
  public final int queueLength() {
    return queue().size();
  }

  @Override
  public final int backlog() {
    if (queueKind() != QueueKind.DELAYED) {
      return queueLength();
    }
    // A scan copies the whole queue under its lock, so it is made only if the head is late.
    int due = 0;
    if (lateNanos(queue().peek()) > 0) {
      for (Object task : queue().toArray()) {
        due += lateNanos(task) > 0 ? 1 : 0;
      }
    }
    return due;
  }

  @Override
  public double oldestQueuedMillis() {
    return queueKind() == QueueKind.DELAYED ? lateNanos(queue().peek()) / 1e6 : Double.NaN;
  }

  private static long lateNanos(@Nullable Object task) {
    return task instanceof Delayed
        ? Math.max(0, -((Delayed) task).getDelay(TimeUnit.NANOSECONDS))
        : 0;
  }

  @Override
  public final List<String> queuedTaskClasses(int limit) {
    List<String> classes = new ArrayList<>();
    Iterator<Runnable> tasks = queue().iterator();
    while (classes.size() < limit && tasks.hasNext()) {
      classes.add(classOf(tasks.next()));
    }
    return classes;
  }
}
