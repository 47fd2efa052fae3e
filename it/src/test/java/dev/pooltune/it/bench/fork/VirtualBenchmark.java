package dev.pooltune.it.bench.fork;

import dev.pooltune.it.virtual.Virtual;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What a virtual thread costs, from JDK 21 on. */
@State(Scope.Thread)
public class VirtualBenchmark {
  private static final int BATCH = 1000;
  private static final int LIVE = 1_000_000;

  private final ThreadFactory factory = Virtual.factory("empty-");
  private final ExecutorService executor =
      (ExecutorService)
          Virtual.call("java.util.concurrent.Executors", "newVirtualThreadPerTaskExecutor");
  private final Thread[] threads = new Thread[BATCH];
  private final Future<?>[] futures = new Future<?>[BATCH];

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void virtualFromFactory() throws InterruptedException {
    for (int index = 0; index < BATCH; index++) {
      threads[index] = factory.newThread(Work.EMPTY);
      threads[index].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void virtualFromExecutor() throws InterruptedException, ExecutionException {
    for (int index = 0; index < BATCH; index++) {
      futures[index] = executor.submit(Work.EMPTY);
    }
    for (Future<?> future : futures) {
      future.get();
    }
  }

  /** The threads stay parked until the JVM ends. */
  static double bytesPerLiveThread() throws InterruptedException {
    ThreadFactory factory = Virtual.factory("live-");
    // Compiled frames are smaller, and so many threads would be running compiled code.
    for (int round = 0; round < 10; round++) {
      for (Thread thread : park(factory, LIVE / 50)) {
        thread.interrupt();
      }
    }
    Thread.sleep(1000);
    long before = Usage.liveHeapBytes();
    Thread[] live = park(factory, LIVE);
    return (double) (Usage.liveHeapBytes() - before) / live.length;
  }

  private static Thread[] park(ThreadFactory factory, int count) throws InterruptedException {
    AtomicInteger started = new AtomicInteger();
    Runnable task =
        () -> {
          started.incrementAndGet();
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
        };
    Thread[] threads = new Thread[count];
    for (int index = 0; index < count; index++) {
      threads[index] = factory.newThread(task);
      threads[index].start();
    }
    while (started.get() < count) {
      Thread.sleep(10);
    }
    return threads;
  }
}
