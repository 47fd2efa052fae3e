package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Short-lived pools, far more than a small heap could hold if anything of them were kept. */
public final class Churn {
  private static final int POOLS = 100_000;

  public void leavesNoMBeanAndNoMemory() throws Exception {
    Check.equal(Collections.emptySet(), Beans.pools());
    long before = heapLeftAfter(POOLS / 10);
    long after = heapLeftAfter(POOLS);
    say("heap grew by " + (after - before) + " bytes");
    // The smallest object kept for each pool would be 16 bytes.
    Check.that(after - before < 16L * POOLS, "no memory is kept for each pool");
  }

  private static long heapLeftAfter(int pools) throws Exception {
    AtomicInteger ran = new AtomicInteger();
    for (int i = 0; i < pools; i++) {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(0, 1, 1, NANOSECONDS, new LinkedBlockingQueue<>());
      pool.execute(ran::incrementAndGet);
      if (i % 2 == 0) {
        pool.shutdown();
      }
    }
    Check.eventually("every task has run", () -> ran.get() == pools);
    Check.eventually(
        "every MBean goes",
        () -> {
          System.gc();
          return Beans.pools().isEmpty();
        });
    // Where pools have finalizers, they are freed only by the collection after those have run.
    System.runFinalization();
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
