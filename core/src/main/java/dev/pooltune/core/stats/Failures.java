package dev.pooltune.core.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the tasks that failed, and remembers the last few kinds of failure. A kind is a task's
 * name and an exception's class. Its text is made at most once a second, so a flood is only
 * counted.
 */
public final class Failures {
  private static final int KEPT = 5;
  private static final int LONGEST_TEXT = 500;
  private static final long TEXT_LIFE_NANOS = 1_000_000_000;

  private final AtomicLong count = new AtomicLong();

  /** The latest is last. */
  @GuardedBy("this")
  private final List<Kind> kinds = new ArrayList<>();

  @GuardedBy("this")
  private final List<DeadTask> deadTasks = new ArrayList<>();

  private static final class Kind {
    final String task;
    final String exceptionClass;
    volatile String text;
    long nextTextNanos = System.nanoTime();
    long count;

    Kind(String task, String exceptionClass) {
      this.task = task;
      this.exceptionClass = exceptionClass;
      this.text = exceptionClass;
    }
  }

  Failures() {}

  /** Allocates nothing, so it works on a full heap. */
  void increment() {
    count.incrementAndGet();
  }

  void remember(String task, Throwable failure) {
    Kind needsText = tally(task, failure.getClass().getName());
    if (needsText != null) {
      needsText.text = textOf(failure);
    }
  }

  /** Returns the kind if its text is to be made anew. */
  private synchronized @Nullable Kind tally(String task, String exceptionClass) {
    Kind kind = takeOut(task, exceptionClass);
    append(kinds, kind);
    kind.count++;
    long now = System.nanoTime();
    if (now - kind.nextTextNanos < 0) {
      return null;
    }
    kind.nextTextNanos = now + TEXT_LIFE_NANOS;
    return kind;
  }

  @GuardedBy("this")
  private Kind takeOut(String task, String exceptionClass) {
    for (int index = kinds.size() - 1; index >= 0; index--) {
      Kind kind = kinds.get(index);
      if (kind.task.equals(task) && kind.exceptionClass.equals(exceptionClass)) {
        return kinds.remove(index);
      }
    }
    return new Kind(task, exceptionClass);
  }

  /** The failure has ended a repeating task. */
  void rememberDead(String task, Throwable failure) {
    DeadTask dead = new DeadTask(task, textOf(failure), System.currentTimeMillis());
    synchronized (this) {
      append(deadTasks, dead);
    }
  }

  private static <T> void append(List<T> list, T latest) {
    if (list.size() == KEPT) {
      list.remove(0);
    }
    list.add(latest);
  }

  /** An exception's methods may be the host's code, so the caller holds no lock. */
  private static String textOf(Throwable failure) {
    try {
      StackTraceElement[] stack = failure.getStackTrace();
      String text = String.valueOf(failure);
      return text.substring(0, Math.min(text.length(), LONGEST_TEXT))
          + (stack.length == 0 ? "" : " at " + stack[0]);
    } catch (RuntimeException hostFault) {
      return failure.getClass().getName();
    }
  }

  public long count() {
    return count.get();
  }

  /** The last few kinds of failure, the latest last. */
  public synchronized List<Failure> recent() {
    List<Failure> recent = new ArrayList<>();
    for (Kind kind : kinds) {
      recent.add(new Failure(kind.task, kind.text, kind.count));
    }
    return recent;
  }

  /** The last few repeating tasks that an exception ended, the latest last. */
  public synchronized List<DeadTask> deadTasks() {
    return new ArrayList<>(deadTasks);
  }
}
