package dev.pooltune.it.contract;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** A task that keeps its worker until it is released or interrupted. It fits any kind of queue. */
final class Task implements Runnable, Delayed {
  enum Ending {
    RETURNS,
    LEAVES_AN_INTERRUPT,
    THROWS,
    THROWS_CHECKED,
    RUNS_OUT_OF_MEMORY,
    BEFORE_EXECUTE_THROWS,
    AFTER_EXECUTE_THROWS
  }

  final Ending ending;
  private final int number;
  private final Journal journal;
  private final CountDownLatch released = new CountDownLatch(1);

  /** Whether a thread has run this task, or failed in a hook on its way to it. */
  volatile boolean wasTaken;

  Task(int number, Ending ending, Journal journal) {
    this.number = number;
    this.ending = ending;
    this.journal = journal;
  }

  void release() {
    released.countDown();
  }

  boolean mayEnd() {
    return released.getCount() == 0;
  }

  @Override
  public void run() {
    wasTaken = true;
    Thread thread = Thread.currentThread();
    journal.note(this + (thread.isInterrupted() ? " starts interrupted" : " starts"));
    if (thread instanceof WorkerThread) {
      occupy((WorkerThread) thread);
    }
    if (ending == Ending.THROWS) {
      throw new IllegalStateException("from " + this);
    } else if (ending == Ending.THROWS_CHECKED) {
      Action.throwUnchecked(new IOException("from " + this));
    } else if (ending == Ending.RUNS_OUT_OF_MEMORY) {
      journal.note("allocated " + new long[Integer.MAX_VALUE].length);
    }
  }

  private void occupy(WorkerThread thread) {
    thread.task = this;
    try {
      released.await();
      journal.note(this + " released");
    } catch (InterruptedException e) {
      journal.note(this + " interrupted");
    }
    thread.task = null;
    if (ending == Ending.LEAVES_AN_INTERRUPT) {
      thread.interrupt();
    }
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return 0;
  }

  /** The newest task comes first, so that an ordered queue differs from a FIFO one. */
  @Override
  public int compareTo(Delayed other) {
    return Integer.compare(((Task) other).number, number);
  }

  @Override
  public String toString() {
    return "task-" + number;
  }
}
