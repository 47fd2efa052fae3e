package dev.pooltune.it.hazards;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Fills the heap with a burst of tasks that allocate nothing, and prints how many full collections
 * there have been once they are drained. The pool has measured nothing before.
 */
public final class HeapFullOfTasks {
  private static final AtomicInteger RUN = new AtomicInteger();
  private static volatile boolean open;

  private HeapFullOfTasks() {}

  @SuppressWarnings("serial")
  private static final class OwnQueue extends ArrayBlockingQueue<Runnable> {
    OwnQueue() {
      super(100_000);
    }
  }

  private static final class Task implements Runnable {
    @SuppressWarnings("unused") // It is there to take up room.
    private final byte[] payload = new byte[2_000];

    @Override
    public void run() {
      while (!open) {
        LockSupport.parkNanos(1_000_000);
      }
      RUN.incrementAndGet();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The count tells when they have run.
  public static void main(String[] arguments) {
    boolean futures = arguments[0].endsWith("futures");
    ExecutorService pool =
        arguments[0].startsWith("own queue")
            ? new ThreadPoolExecutor(8, 8, 0, TimeUnit.SECONDS, new OwnQueue())
            : Executors.newFixedThreadPool(2);
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    // The host's own calls are linked while there is room.
    collections(collectors);
    LockSupport.parkNanos(RUN.addAndGet(0));
    new FutureTask<>(RUN::get).run();
    int submitted = 0;
    try {
      while (true) {
        if (futures) {
          pool.submit(new Task());
        } else {
          pool.execute(new Task());
        }
        submitted++;
      }
    } catch (OutOfMemoryError full) {
      open = true;
    }
    while (RUN.get() < submitted) {
      LockSupport.parkNanos(1_000_000);
    }
    System.out.println("tasks " + submitted);
    System.out.println("collections " + collections(collectors));
    pool.shutdown();
  }

  private static long collections(List<GarbageCollectorMXBean> collectors) {
    return collectors.get(collectors.size() - 1).getCollectionCount();
  }
}
