package dev.pooltune.it.adapters;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Does to Tomcat's pools what each undeployment does, over and over: sets the core size to 0, and
 * back. It counts the times that it finds a size which it did not set.
 */
public final class Undeployments {
  /** Long enough for a few of the agent's ticks. */
  private static final long SECONDS = 3;

  private Undeployments() {}

  public static void main(String[] descriptions) throws Exception {
    List<LibraryPool> pools = new ArrayList<>();
    for (String description : descriptions) {
      LibraryPool pool = new LibraryPool(description);
      CountDownLatch ran = new CountDownLatch(1);
      pool.executor.execute(ran::countDown);
      ran.await();
      pools.add(pool);
    }
    int foreignWrites = 0;
    int size = 1;
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    while (System.nanoTime() - end < 0 || size == 0) {
      for (LibraryPool pool : pools) {
        foreignWrites += LibraryPool.call(pool.executor, "getCorePoolSize").equals(size) ? 0 : 1;
        LibraryPool.call(pool.executor, "setCorePoolSize", 1 - size);
      }
      size = 1 - size;
    }
    System.out.println("foreign writes: " + foreignWrites);
    int unused = System.in.read();
    System.exit(0);
  }
}
