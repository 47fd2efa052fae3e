package dev.pooltune.it.hazards;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import javax.management.ObjectName;

/**
 * A pool has a backlog while the heap has only some kilobytes free, for several ticks. Up to then
 * this host uses neither a lambda nor JMX, so the agent would be the first to. Afterwards it uses
 * both, and prints how many collections the shortage saw.
 */
public final class NearlyFullHeap {
  private static final long SHORTAGE_NANOS = 6_000_000_000L;
  private static volatile byte[] spare;
  private static volatile Object[] ballast;

  private NearlyFullHeap() {}

  public static void main(String[] arguments) {
    try {
      ExecutorService pool = Executors.newFixedThreadPool(1);
      for (int task = 0; task < 100; task++) {
        pool.execute(new Wait());
      }
      liveWith(Integer.parseInt(arguments[0]) * 1024);

      long collections = 0;
      for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
        collections += collector.getCollectionCount();
      }
      Check.eventually("the MBean appears", () -> Beans.pools().size() == 1);
      ObjectName name = Beans.pools().iterator().next();
      Check.eventually("it is diagnosed", () -> Beans.get(name, "Healthy").equals(false));
      System.out.println("unharmed after " + collections + " collections");
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
    }
    System.exit(0);
  }

  private static void liveWith(int freeBytes) {
    LockSupport.parkNanos(1);
    long start = System.nanoTime();
    spare = new byte[freeBytes];
    for (int size = 1 << 16; size > 0; size /= 16) {
      try {
        while (spare != null) {
          Object[] more = new Object[size];
          more[0] = ballast;
          ballast = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
    spare = null;
    while (System.nanoTime() - start < SHORTAGE_NANOS) {
      LockSupport.parkNanos(SHORTAGE_NANOS / 100);
    }
    ballast = null;
    System.gc();
  }

  private static final class Wait implements Runnable {
    @Override
    public void run() {
      new Semaphore(0).acquireUninterruptibly();
    }
  }
}
