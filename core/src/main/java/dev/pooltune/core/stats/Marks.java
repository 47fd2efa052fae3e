package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Iterator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The marks that are out in one queue; {@link QueueWaits} has the rule. Nothing here calls the
 * queue. A submitter never takes the monitor: it leaves its mark in an inbox, and whoever wants to
 * look at the marks files the new ones first.
 */
final class Marks {
  static {
    // Done now, since a submitter may lack the stack or heap to load a class or link a call.
    Class<?>[] unused = {Mark.class, WatchedTask.class};
    Queue<Object> trial = new ConcurrentLinkedQueue<>();
    trial.add(unused);
    Object unusedToo = trial.remove();
  }

  /** A mark leaves it only once it is filed, so a worker that finds it empty misses no mark. */
  private final Queue<Mark> inbox = new ConcurrentLinkedQueue<>();

  private final AtomicInteger inboxSize = new AtomicInteger();

  /** The marks whose places have not come. */
  @GuardedBy("this")
  private final PriorityQueue<Mark> byPlace = new PriorityQueue<>(1);

  /** Changed under this object's monitor. */
  private final ConcurrentHashMap<Integer, WatchedTask> byIdentity = new ConcurrentHashMap<>(1);

  /** The summed weights of the marks of all tasks that the queue has accepted. */
  private final AtomicLong accepted = new AtomicLong();

  private volatile long nextPlace = Long.MAX_VALUE;
  private volatile boolean watching;
  private volatile int filedCount;

  /** Whether a worker that has just taken a task may have a mark to end. */
  boolean needLook(long departures) {
    return !inbox.isEmpty() || watching || departures >= nextPlace;
  }

  boolean isDue(long departures) {
    return departures >= nextPlace;
  }

  int count() {
    return filedCount + Math.max(0, inboxSize.get());
  }

  /** Without a task, the mark goes by its place alone. Never waits. */
  void add(Mark mark, @Nullable Runnable task) {
    mark.task = task == null ? null : new WatchedTask(task, mark.queuedNanos);
    mark.accepted = accepted.addAndGet(mark.rejected ? 0 : mark.weight);
    inbox.add(mark);
    inboxSize.incrementAndGet();
  }

  /** The task did not enter the queue. Finding its mark would be slow, so a tick clears it away. */
  void withdraw(Mark mark) {
    mark.withdrawn = true;
    accepted.addAndGet(mark.rejected ? 0 : -mark.weight);
  }

  /** Until then, the other methods do not see the marks that were added. */
  void fileNewMarks() {
    while (!inbox.isEmpty()) {
      fileFirst();
    }
  }

  private synchronized void fileFirst() {
    Mark mark = inbox.peek();
    if (mark != null) {
      try {
        mark.task = mark.task == null ? null : watch(mark.task);
        byPlace.add(mark);
        publish();
      } finally {
        inbox.remove();
        inboxSize.decrementAndGet();
      }
    }
  }

  /** Returns the one record of that task object; null if another object has the same hash. */
  @GuardedBy("this")
  private @Nullable WatchedTask watch(WatchedTask fresh) {
    WatchedTask watched = byIdentity.putIfAbsent(fresh.identityHash, fresh);
    if (watched == null) {
      watched = fresh;
    } else if (!watched.is(fresh.get())) {
      return null;
    }
    watched.marks++;
    // That copy was most likely removed, and the new one must not be taken for it.
    dropOverdue(watched);
    return watched;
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
    while (inbox.poll() != null) {
      inboxSize.decrementAndGet();
    }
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
      boolean mayRemain = accepted.get() - mark.accepted < length;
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
    filedCount = Math.max(byPlace.size(), byIdentity.size());
  }
}
