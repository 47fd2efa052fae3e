package dev.pooltune.it.bench.fork;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.management.JMException;

/** Measurements of memory and idleness, for which JMH has no mode. */
final class Footprints {
  private static final List<ExecutorService> keptPools = new ArrayList<>();

  private Footprints() {}

  static double bytesPerUnusedPool() throws JMException {
    int count = 500;
    // The first pools also pay for classes and shared tables.
    newPools(10);
    long before = Usage.liveHeapBytes();
    newPools(count);
    long after = Usage.liveHeapBytes();
    return (double) (after - before) / count;
  }

  static double bytesPerBusyPool(int seconds) throws Exception {
    keepBusy(newPools(2), 1);
    long before = Usage.liveHeapBytes();
    List<ExecutorService> pools = newPools(16);
    keepBusy(pools, seconds);
    return (double) (Usage.liveHeapBytes() - before) / pools.size();
  }

  static double idleCpuMillisPerSecond(int seconds) throws Exception {
    keepBusy(newPools(10), 0);
    // The first looks at a pool load the diagnosis's classes, which is no part of being idle.
    SECONDS.sleep(2);
    long before = Usage.cpuNanos();
    SECONDS.sleep(seconds);
    return (Usage.cpuNanos() - before) / 1e6 / seconds;
  }

  /**
   * Makes pools that stay reachable. They come from three places, since one name may take only a
   * tenth of the MBeans.
   */
  @CanIgnoreReturnValue
  static List<ExecutorService> newPools(int count) throws JMException {
    List<ExecutorService> pools = new ArrayList<>();
    while (pools.size() < count) {
      pools.add(
          switch (pools.size() % 3) {
            case 0 -> orders();
            case 1 -> mail();
            default -> reports();
          });
    }
    keptPools.addAll(pools);
    Fork.checkManaged(keptPools.size());
    return pools;
  }

  private static ExecutorService orders() {
    return Executors.newFixedThreadPool(2);
  }

  private static ExecutorService mail() {
    return Executors.newFixedThreadPool(3);
  }

  private static ExecutorService reports() {
    return Executors.newFixedThreadPool(4);
  }

  /** Runs tasks of up to 4 ms, of every magnitude, and reads the statistics as a monitor would. */
  private static void keepBusy(List<ExecutorService> pools, int seconds) throws Exception {
    Random random = new Random(1);
    long start = System.nanoTime();
    do {
      List<Future<?>> results = new ArrayList<>();
      for (ExecutorService pool : pools) {
        for (int task = 0; task < 20; task++) {
          long nanos = (long) Math.pow(2, 22 * random.nextDouble());
          results.add(pool.submit(() -> Work.compute(nanos)));
        }
      }
      for (Future<?> result : results) {
        result.get();
      }
      PoolBeans.readEveryAttribute();
    } while (System.nanoTime() - start < SECONDS.toNanos(seconds));
  }
}
