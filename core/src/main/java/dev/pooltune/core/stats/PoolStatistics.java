package dev.pooltune.core.stats;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one pool's workers measure. Nothing here throws into a worker: a measurement that fails is
 * left out.
 */
public final class PoolStatistics {
  private final Futures futures;
  private final boolean delayed;
  private final QueueWaits queueWaits;

  // These are replaced only before the pool has a worker.
  private Timings waitTimings = new Timings();
  private Timings runTimings = new Timings();
  private SamplingRate runRate = new SamplingRate(ClockAndDice.REAL);
  private Failures failures = new Failures();
  private Submitters submitters = new Submitters();

  public PoolStatistics(BlockingQueue<Runnable> queue, Futures futures) {
    this(queue, null, QueueOrder.of(queue), futures);
  }

  /** Takes either the queue, or what tells its length. */
  PoolStatistics(
      @Nullable BlockingQueue<Runnable> queue,
      @Nullable IntSupplier length,
      QueueOrder order,
      Futures futures) {
    this.futures = futures;
    this.delayed = order == QueueOrder.DELAYED;
    this.queueWaits =
        new QueueWaits(new QueueCounts(queue, length), order, waitTimings, ClockAndDice.REAL);
  }

  /** Has a new scheduled pool record into the statistics of the larger pool that it is part of. */
  public void reportTo(PoolStatistics whole) {
    waitTimings = whole.waitTimings;
    runTimings = whole.runTimings;
    runRate = whole.runRate;
    failures = whole.failures;
    submitters = whole.submitters;
  }

  /** A worker has begun, with a task that was given to it when it was made. */
  public void startedWithoutQueueing(long submittedNanos) {
    long now = System.nanoTime();
    record(waitTimings, now - submittedNanos, 1, now);
  }

  /** A timed task has run on the thread that came across it, without being offered. */
  void startedAtOnce(int weight) {
    record(waitTimings, 0, weight, System.nanoTime());
  }

  /** Makes the meter of a new worker. */
  public TaskMeter newMeter() {
    return new TaskMeter(this, futures, runRate);
  }

  /** A task that is to be timed is about to run. In a delay queue, its wait is its lateness. */
  void starting(Object task, int weight) {
    if (delayed && task instanceof Delayed) {
      try {
        long lateNanos = -((Delayed) task).getDelay(TimeUnit.NANOSECONDS);
        record(waitTimings, lateNanos, weight, System.nanoTime());
      } catch (Throwable hostFault) {
        // The JDK would not have made this call, so its failure must change nothing.
      }
    }
  }

  void finished(long startedNanos, int weight) {
    long now = System.nanoTime();
    runRate.sampled(now);
    record(runTimings, now - startedNanos, weight, now);
  }

  /** A task that was to be timed will not run. It still tells how fast the workers are going. */
  void skipped() {
    runRate.sampled(System.nanoTime());
  }

  private static void record(Timings timings, long nanos, int weight, long now) {
    try {
      if (Measuring.isPossible()) {
        timings.record(nanos, weight, now);
      }
    } catch (VirtualMachineError | LinkageError noRoomToMeasure) {
      // A full heap is the host's to notice, in its own code.
    }
  }

  /** Called about once a second. */
  public void tick() {
    runRate.relax(System.nanoTime());
    queueWaits.tick();
  }

  public TaskInfo describe(Runnable task) {
    return futures.describe(task);
  }

  public QueueWaits queueWaits() {
    return queueWaits;
  }

  public double oldestQueuedMillis() {
    return queueWaits.oldestMillis();
  }

  public int largestQueueLength() {
    return queueWaits.largestLength();
  }

  public Timings waitTimings() {
    return waitTimings;
  }

  public Timings runTimings() {
    return runTimings;
  }

  public Failures failures() {
    return failures;
  }

  public Submitters submitters() {
    return submitters;
  }
}
