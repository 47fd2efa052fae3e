package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;

/** Drives {@link QueueWaits} as an engine would, in simulated time, and knows the true waits. */
final class SimulatedPool {
  final BlockingQueue<Runnable> queue;
  final SimulatedClock clock = new SimulatedClock();
  final Timings timings = new Timings();
  final QueueWaits waits;

  private final Random random = new Random(1);
  private final IdentityHashMap<Runnable, Deque<Long>> queuedAt = new IdentityHashMap<>();
  private final List<Long> trueWaits = new ArrayList<>();
  private long nextTickNanos = SECONDS.toNanos(1);

  record Task(long rank) implements Runnable, Comparable<Task> {
    @Override
    public void run() {}

    @Override
    public int compareTo(Task other) {
      return Long.compare(rank, other.rank);
    }
  }

  SimulatedPool(BlockingQueue<Runnable> queue) {
    this.queue = queue;
    this.waits = new QueueWaits(queue, timings, clock);
  }

  Task newTask() {
    return new Task(random.nextLong());
  }

  /** Lets about this much time pass. */
  void pass(long nanos) {
    clock.now += (long) (nanos * (0.5 + random.nextDouble()));
    for (; clock.now >= nextTickNanos; nextTickNanos += SECONDS.toNanos(1)) {
      waits.tick();
    }
  }

  boolean offer(Runnable task) {
    Mark mark = waits.offering(task);
    boolean queued = enter(task, clock.now);
    waits.offered(mark, queued);
    return queued;
  }

  /** Adds a task as a handler does, unseen by the engine. */
  boolean enter(Runnable task, long submittedNanos) {
    return queue.offer(task)
        && queuedAt.computeIfAbsent(task, any -> new ArrayDeque<>(1)).add(submittedNanos);
  }

  void take() {
    Runnable task = queue.remove();
    trueWaits.add(clock.now - queuedAt.get(task).remove());
    waits.taken(task);
  }

  void remove(Runnable task) {
    if (queue.remove(task)) {
      queuedAt.get(task).remove();
    }
  }

  void drain(long nanosEach) {
    while (!queue.isEmpty()) {
      pass(nanosEach);
      take();
    }
  }

  /** Idles until the statistics' window has moved on. */
  void forgetWaits() {
    pass(SECONDS.toNanos(150));
    trueWaits.clear();
  }

  double truePercentileMillis(int percentile) {
    Collections.sort(trueWaits);
    return trueWaits.get((trueWaits.size() * percentile - 1) / 100) / 1e6;
  }

  double percentileMillis(int percentile) {
    return timings.percentileMillis(percentile, clock.now);
  }
}
