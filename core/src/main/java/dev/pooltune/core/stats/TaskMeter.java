package dev.pooltune.core.stats;

import java.util.concurrent.FutureTask;

/**
 * One worker's measuring. A task that is not sampled costs two decrements and a type check, and
 * writes nothing that other workers share.
 */
public final class TaskMeter {
  private static final long NOT_TIMED = Long.MIN_VALUE;

  private final PoolStatistics pool;
  private final QueueWaits waits;
  private final Countdown untilTimed;
  private final boolean delayed;

  /** How many more tasks cannot be the one that the oldest probe is waiting for. */
  private int takesToSkip;

  private int unreportedTakes;
  private volatile long startedNanos = NOT_TIMED;

  TaskMeter(PoolStatistics pool, SamplingRate rate, boolean delayed) {
    this.pool = pool;
    this.waits = pool.queueWaits();
    this.untilTimed = new Countdown(rate);
    this.delayed = delayed;
  }

  /** The worker has taken a task from the queue. */
  public void taken(Runnable task) {
    if (unreportedTakes < takesToSkip) {
      unreportedTakes++;
    } else if (waits.hasProbes()) {
      takesToSkip = waits.taken(task, unreportedTakes + 1);
      unreportedTakes = 0;
    }
  }

  /** The worker is about to wait, so others must not miss its takes meanwhile. */
  public void pausing() {
    if (takesToSkip != 0) {
      waits.countTakes(unreportedTakes);
      takesToSkip = 0;
      unreportedTakes = 0;
    }
  }

  /** Runs a task, and lets through whatever it throws. */
  public void run(Runnable task) {
    Object repeatedWork = delayed ? pool.repeatedWorkOf(task) : null;
    int weight = untilTimed.picks() ? startTiming(task) : 0;
    try {
      task.run();
    } catch (Throwable failure) {
      pool.threw();
      throw failure;
    } finally {
      if (weight != 0) {
        stopTiming(weight);
      }
    }
    if (task instanceof FutureTask) {
      pool.returned((FutureTask<?>) task, repeatedWork);
    }
  }

  private int startTiming(Runnable task) {
    int weight = untilTimed.restart();
    startedNanos = pool.starting(task, weight);
    return weight;
  }

  private void stopTiming(int weight) {
    long started = startedNanos;
    startedNanos = NOT_TIMED;
    pool.finished(started, weight);
  }

  /** Called about once a second, by our thread. */
  public void tick() {
    untilTimed.followRate();
  }

  /** How long the running task has run, or NaN if it is not being timed. */
  public double runningMillis() {
    long started = startedNanos;
    return started == NOT_TIMED ? Double.NaN : (System.nanoTime() - started) / 1e6;
  }
}
