package dev.pooltune.it.bench.fork;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One pool, used through its ordinary calls. JMH's threads are the submitters. */
@State(Scope.Benchmark)
public class PoolBenchmark {
  private static final int PACED_TASKS = 50;
  private static final int RELAYED_TASKS = 100_000;

  @Param("JDK")
  public Library library;

  @Param("UNBOUNDED")
  public Shape shape;

  @Param("2")
  public int workers;

  @Param("EMPTY")
  public Work work;

  @Param("EXECUTE")
  public Call call;

  @Param("1000")
  public int pauseMicros;

  private ExecutorService executor;

  /** Counts tasks, which JMH reports as a rate. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Rate {
    public long tasks;
  }

  /** Sums CPU time and the tasks that it was spent on. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Cpu {
    public long cpuNanos;
    public long tasks;

    @Setup(Level.Iteration)
    public void reset() {
      cpuNanos = 0;
      tasks = 0;
    }
  }

  @Setup
  public void start() {
    executor = library.newExecutor(shape, workers);
  }

  @TearDown
  public void stop() throws InterruptedException {
    executor.shutdown();
    if (library == Library.JBOSS) {
      // Its idle workers now and then miss an orderly shutdown, which is not what we measure.
      executor.awaitTermination(1, SECONDS);
      executor.shutdownNow();
    } else if (!executor.awaitTermination(1, MINUTES)) {
      throw new IllegalStateException(executor + " did not terminate");
    }
  }

  /** Hands over a batch of tasks and waits for them. */
  @Benchmark
  public void batch(Rate rate) throws InterruptedException {
    // Counting each empty task down would cost as much as running it; the last stands for all.
    int counted = work == Work.EMPTY && shape.keepsOrder() ? 1 : work.batch;
    CountDownLatch done = new CountDownLatch(counted);
    Runnable countedWork =
        () -> {
          work.run();
          done.countDown();
        };
    for (int left = work.batch; left > 0; left--) {
      call.send(executor, left > counted ? work : countedWork);
    }
    done.await();
    rate.tasks += work.batch;
  }

  /**
   * Each task submits the next, so no thread is woken, and all that is left is what a task costs.
   */
  @Benchmark
  @OperationsPerInvocation(RELAYED_TASKS)
  public void relay() throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    executor.execute(
        new Runnable() {
          private int left = RELAYED_TASKS;

          @Override
          public void run() {
            if (--left > 0) {
              executor.execute(this);
            } else {
              done.countDown();
            }
          }
        });
    done.await();
  }

  @Benchmark
  public void roundTrip() throws ExecutionException, InterruptedException {
    call.sendForResult(executor, work).get();
  }

  /** Pauses after each task, so that the pool is idle nearly all the time. */
  @Benchmark
  public void paced(Cpu cpu) {
    long before = Usage.cpuNanos();
    for (int sent = 0; sent < PACED_TASKS; sent++) {
      call.send(executor, work);
      LockSupport.parkNanos(pauseMicros * 1_000L);
    }
    cpu.cpuNanos += Usage.cpuNanos() - before;
    cpu.tasks += PACED_TASKS;
  }
}
