package dev.pooltune.it.bench.fork;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What the agent can only slow down. */
@State(Scope.Thread)
public class OverheadBenchmark {
  private final BlockingQueue<Object> queue = new LinkedBlockingQueue<>();

  @Benchmark
  public void queueOutsideAnyPool() {
    queue.add(this);
    queue.remove();
  }

  @Benchmark
  public void shortLivedPool() throws ExecutionException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.submit(Work.EMPTY).get();
    pool.shutdown();
    pool.awaitTermination(1, MINUTES);
  }
}
