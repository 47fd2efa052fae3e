package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Clients that each repeat a slow request, until closed or until their limits are reached. */
final class Visitors implements AutoCloseable {
  private static final int MOST_REQUESTS_EACH = 200;
  private static final Duration LONGEST_VISIT = Duration.ofMinutes(4);

  private final AtomicInteger served = new AtomicInteger();
  private final AtomicInteger highestConcurrency = new AtomicInteger();
  private final long start = System.nanoTime();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<Void>> visits;
  private volatile boolean closed;

  Visitors(Loopback server, int count) {
    visits = Stream.generate(() -> threads.submit(() -> visit(server))).limit(count).toList();
  }

  private Void visit(Loopback server) throws Exception {
    for (int requests = 0; requests < MOST_REQUESTS_EACH && !isOver(); requests++) {
      highestConcurrency.accumulateAndGet(Integer.parseInt(server.get("/slow")), Math::max);
      served.incrementAndGet();
    }
    return null;
  }

  private boolean isOver() {
    return closed || System.nanoTime() - start > LONGEST_VISIT.toNanos();
  }

  /** The most requests that the server has worked on at one time. */
  int highestConcurrency() {
    return highestConcurrency.get();
  }

  /** Requests served a second, over the time that it takes to serve this many more. */
  double measureRate(int requests) {
    int servedBefore = served.get();
    long begin = System.nanoTime();
    await().until(() -> served.get() - servedBefore >= requests);
    return (served.get() - servedBefore) * 1e9 / (System.nanoTime() - begin);
  }

  /** Waits for the requests under way, and throws if any request has failed. */
  @Override
  public void close() throws ExecutionException {
    closed = true;
    threads.shutdown();
    try {
      for (Future<Void> visit : visits) {
        visit.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ExecutionException(e);
    }
  }
}
