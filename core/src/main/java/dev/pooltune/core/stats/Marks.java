package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Iterator;
import java.util.PriorityQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The marks that are out in one queue; {@link QueueWaits} has the rule. Nothing here calls the
 * queue, and a task that has no mark takes no lock.
 */
final class Marks {
  static {
    // Loaded now, or other agents' transformers would run while a submitter holds our monitor.
    Class<?>[] unused = {Mark.class, WatchedTask.class};
  }

  /** The marks whose places have not come. */
  @GuardedBy("this")
  private final PriorityQueue<Mark> byPlace = new PriorityQueue<>(1);

  /** Changed under this object's monitor. */
  private final ConcurrentHashMap<Integer, WatchedTask> byIdentity = new ConcurrentHashMap<>(1);

  /** The summed weights of the marks of all tasks that the queue has accepted. */
  @GuardedBy("this")
  private long accepted;

  private volatile long nextPlace = Long.MAX_VALUE;
  private volatile boolean watching;

  /** Whether a worker that has just taken a task may have a mark to end. */
  boolean needLook(long departures) {
    return watching || departures >= nextPlace;
  }

  boolean isDue(long departures) {
    return departures >= nextPlace;
  }

  synchronized int count() {
    return Math.max(byPlace.size(), byIdentity.size());
  }

  /** Without a task, the mark goes by its place alone. */
  synchronized void add(Mark mark, @Nullable Runnable task) {
    if (task != null) {
      mark.task = watch(task, mark.queuedNanos);
    }
    accepted += mark.rejected ? 0 : mark.weight;
    mark.accepted = accepted;
    byPlace.add(mark);
    publish();
  }

  @GuardedBy("this")
  private @Nullable WatchedTask watch(Runnable task, long now) {
    Integer hash = System.identityHashCode(task);
    WatchedTask watched = byIdentity.get(hash);
    if (watched == null) {
      watched = new WatchedTask(task, hash, now);
      byIdentity.put(hash, watched);
    } else if (!watched.is(task)) {
      return null;
    }
    watched.marks++;
    // That copy was most likely removed, and the new one must not be taken for it.
    dropOverdue(watched);
    return watched;
  }

  /** The task did not enter the queue. Finding its mark would be slow, so a tick clears it away. */
  synchronized void withdraw(Mark mark) {
    mark.withdrawn = true;
    accepted -= mark.rejected ? 0 : mark.weight;
  }

  @Nullable WatchedTask find(Runnable task) {
    WatchedTask watched = watching ? byIdentity.get(System.identityHashCode(task)) : null;
    return watched != null && watched.is(task) ? watched : null;
  }

  /** A worker has taken a watched task. Returns the overdue mark that this ends, if any. */
  synchronized @Nullable Mark taken(WatchedTask task, long now) {
    task.takenNanos = now;
    Mark mark = task.overdue;
    dropOverdue(task);
    publish();
    return mark != null && end(mark, now) ? mark : null;
  }

  /**
   * Ends and returns the next mark whose place has come and whose task was taken; null if there is
   * none. A worker vouches for marks that have no task, having just taken one from that place.
   */
  synchronized @Nullable Mark endNext(long departures, long now, boolean byWorker) {
    try {
      while (!byPlace.isEmpty() && byPlace.element().place <= departures) {
        Mark mark = byPlace.remove();
        WatchedTask task = mark.task;
        if (task != null && !mark.withdrawn && task.takenNanos - mark.queuedNanos < 0) {
          dropOverdue(task);
          task.overdue = mark;
          continue;
        }
        release(task);
        if (task != null ? end(mark, task.takenNanos) : byWorker && end(mark, now)) {
          return mark;
        }
      }
      return null;
    } finally {
      publish();
    }
  }

  /** Returns whether the mark gives a sample. */
  private static boolean end(Mark mark, long takenNanos) {
    mark.waitNanos = takenNanos - mark.queuedNanos;
    return !mark.withdrawn && mark.weight > 0;
  }

  /** Brings forward the places beyond the last, which removals have left too far back. */
  synchronized void limitPlaces(long lastPlace) {
    // Capping every place keeps their order, and so the heap's.
    for (Mark mark : byPlace) {
      mark.place = Math.min(mark.place, lastPlace);
    }
    for (Iterator<Mark> marks = byPlace.iterator(); marks.hasNext(); ) {
      Mark mark = marks.next();
      if (mark.withdrawn) {
        marks.remove();
        release(mark.task);
      }
    }
    publish();
  }

  /** Gives up the overdue marks whose tasks will never be taken. */
  synchronized void dropLost(boolean queueIsEmpty) {
    for (WatchedTask task : byIdentity.values()) {
      if (queueIsEmpty || task.get() == null) {
        dropOverdue(task);
      }
    }
    publish();
  }

  /** Allocates nothing. */
  synchronized void clear() {
    byPlace.clear();
    byIdentity.clear();
    publish();
  }

  /**
   * How long some task has surely been in the queue.
   *
   * @param head the queue's first task, if that is known
   * @param fifo whether a task whose place has come must have left, unless it is the first
   */
  synchronized long oldestNanos(
      long departures, int length, @Nullable Runnable head, boolean fifo, long now) {
    long oldest = 0;
    for (Mark mark : byPlace) {
      // The workers may not count a task that is removed, but a queue full of newer ones shows it.
      boolean mayRemain = accepted - mark.accepted < length;
      boolean isHead = mark.task != null && mark.task.is(head);
      if (!mark.withdrawn && mark.place > departures && (mayRemain || isHead)) {
        oldest = Math.max(oldest, now - mark.queuedNanos);
      }
    }
    for (WatchedTask task : byIdentity.values()) {
      Mark mark = task.overdue;
      if (mark != null && !mark.withdrawn && (task.is(head) || (!fifo && isOvertaken(mark)))) {
        oldest = Math.max(oldest, now - mark.queuedNanos);
      }
    }
    return oldest;
  }

  private static boolean isOvertaken(Mark overdue) {
    return !overdue.rejected && overdue.task != null && overdue.task.get() != null;
  }

  @GuardedBy("this")
  private void dropOverdue(WatchedTask task) {
    if (task.overdue != null) {
      task.overdue = null;
      release(task);
    }
  }

  @GuardedBy("this")
  private void release(@Nullable WatchedTask task) {
    if (task != null && --task.marks == 0) {
      byIdentity.remove(task.identityHash, task);
    }
  }

  @GuardedBy("this")
  private void publish() {
    nextPlace = byPlace.isEmpty() ? Long.MAX_VALUE : byPlace.element().place;
    watching = !byIdentity.isEmpty();
  }
}
