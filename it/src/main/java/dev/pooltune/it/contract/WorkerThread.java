package dev.pooltune.it.contract;

import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** A pool's thread that waits for its turn to begin, so that new workers never race each other. */
final class WorkerThread extends Thread {
  private final Semaphore turn = new Semaphore(0);
  private final Runnable worker;
  private final Journal journal;
  private volatile boolean begun;

  /** The task that this thread is inside, or null. */
  volatile Task task;

  WorkerThread(Runnable worker, String name, long stackSize, Journal journal) {
    super(null, null, name, stackSize);
    this.worker = worker;
    this.journal = journal;
    setUncaughtExceptionHandler(
        (thread, thrown) -> journal.note("died of " + Scenarios.describe(thrown)));
  }

  @Override
  public void run() {
    turn.acquireUninterruptibly();
    journal.note(getName() + " begins");
    worker.run();
  }

  boolean hasBegun() {
    return begun;
  }

  void begin() {
    begun = true;
    turn.release();
  }

  /**
   * Whether the thread will stay as it is until someone acts. A thread's state still reads as
   * waiting for a while after it was woken, so each cause of a wake-up is checked first.
   */
  boolean isAtRest() {
    if (!isAlive() || !begun) {
      return true;
    }
    Task current = task;
    if (turn.availablePermits() > 0 || isInterrupted() || (current != null && current.mayEnd())) {
      return false;
    }
    if (!Check.isWaiting(this)) {
      return false;
    }
    Object blocker = LockSupport.getBlocker(this);
    return blocker != null && !blocker.getClass().getName().contains("ReentrantLock");
  }

  boolean isIdle() {
    return begun && isAlive() && task == null;
  }
}
