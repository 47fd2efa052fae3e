package dev.pooltune.core.queue;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;

/**
 * The sleep without a timeout of a {@link ForkJoinPool}'s worker. Newer JDKs' queues announce such
 * a wait, so that its pool starts a spare worker; an application may need that one to end the wait.
 */
final class ForkJoinSleep implements ForkJoinPool.ManagedBlocker {
  private static final boolean JDK_ANNOUNCES_WAITS = hasManagedConditions();

  private final WaitingRoom<?> room;
  private final Waiter waiter;

  private ForkJoinSleep(WaitingRoom<?> room, Waiter waiter) {
    this.room = room;
    this.waiter = waiter;
  }

  /** Returns once the waiter is chosen or interrupted, or for no reason. */
  static void sleep(WaitingRoom<?> room, Waiter waiter) {
    ForkJoinSleep sleep = new ForkJoinSleep(room, waiter);
    if (!JDK_ANNOUNCES_WAITS) {
      sleep.block();
      return;
    }
    try {
      ForkJoinPool.managedBlock(sleep);
    } catch (RejectedExecutionException noMoreSpares) {
      sleep.block();
    } catch (InterruptedException poolIsStopping) {
      waiter.thread.interrupt();
    }
  }

  @Override
  public boolean isReleasable() {
    return room.chosen == waiter || waiter.thread.isInterrupted();
  }

  @Override
  public boolean block() {
    // Starting the spare runs a thread factory, which may have used up this thread's permit.
    if (!isReleasable()) {
      LockSupport.park(room);
    }
    return true;
  }

  private static boolean hasManagedConditions() {
    try {
      String node = "java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionNode";
      return ForkJoinPool.ManagedBlocker.class.isAssignableFrom(Class.forName(node));
    } catch (ClassNotFoundException olderJdk) {
      return false;
    }
  }
}
