package dev.pooltune.it.bench.fork;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** What this JVM has used. */
final class Usage {
  private Usage() {}

  /** Of all live Java threads, the agent's included. The process's own clock ticks too coarsely. */
  static long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long total = 0;
    for (long id : threads.getAllThreadIds()) {
      total += Math.max(0, threads.getThreadCpuTime(id));
    }
    return total;
  }

  /** Exact under the serial collector with {@code -XX:MarkSweepAlwaysCompactCount=1}. */
  static long liveHeapBytes() {
    System.gc();
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
