package dev.pooltune.it.contract;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Makes {@link WorkerThread}s, or fails once in a chosen way. */
final class WorkerFactory implements ThreadFactory {
  /** Larger than any address space, so that the operating system refuses the thread. */
  private static final long IMPOSSIBLE_STACK_SIZE = 1L << 60;

  enum Fault {
    RETURNS_NULL,
    THROWS,
    RETURNS_A_LIVE_THREAD,
    RETURNS_A_FINISHED_THREAD,
    THREAD_CANNOT_START
  }

  final List<WorkerThread> threads = new CopyOnWriteArrayList<>();
  private final AtomicReference<Fault> nextFault = new AtomicReference<>();
  private final Journal journal;

  WorkerFactory(Journal journal) {
    this.journal = journal;
  }

  void failOnce(Fault fault) {
    nextFault.set(fault);
  }

  @Override
  public Thread newThread(Runnable worker) {
    Fault fault = nextFault.getAndSet(null);
    String name = "worker-" + (threads.size() + 1);
    journal.note("newThread " + (fault == null ? name : fault));
    if (fault == Fault.RETURNS_NULL) {
      return null;
    } else if (fault == Fault.THROWS) {
      throw new IllegalStateException("from the factory");
    } else if (fault == Fault.RETURNS_A_LIVE_THREAD) {
      return Thread.currentThread();
    } else if (fault == Fault.RETURNS_A_FINISHED_THREAD) {
      return finishedThread();
    }
    long stackSize = fault == Fault.THREAD_CANNOT_START ? IMPOSSIBLE_STACK_SIZE : 0;
    WorkerThread thread = new WorkerThread(worker, name, stackSize, journal);
    threads.add(thread);
    return thread;
  }

  private static Thread finishedThread() {
    Thread thread = new Thread(() -> {}, "finished");
    thread.start();
    // A join would end early on a thread that is interrupted.
    while (thread.isAlive()) {
      LockSupport.parkNanos(10_000);
    }
    return thread;
  }
}
