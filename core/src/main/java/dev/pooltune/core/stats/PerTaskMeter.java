package dev.pooltune.core.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Measures tasks that each have a virtual thread of their own. Only a random sample is timed and
 * followed, so that a million threads cost little. They hand their samples over without a lock,
 * since a thread that waits for a monitor may hold up its carrier.
 */
public final class PerTaskMeter {
  /** Beyond this many running tasks, the share that is sampled falls as their number rises. */
  private static final int ALL_FOLLOWED = 2_000;

  private static final int MOST_LISTED = 500;

  /** Multiplying by it spreads consecutive ids evenly, whatever rhythm the tasks have. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Many seconds of samples: the bound for a meter that no tick comes to. */
  private static final int MOST_FRESH = 50_000;

  private static final long LOTS = 1L << Integer.SIZE;

  public final Timings waits = new Timings();
  public final Timings runTimes = new Timings();
  public final Failures failures = new Failures();
  public final Submitters submitters = new Submitters();

  private final Futures futures;
  private final SamplingRate rate = new SamplingRate(ClockAndDice.REAL);
  private final Queue<Sample> fresh = new ConcurrentLinkedQueue<>();
  private final AtomicInteger freshCount = new AtomicInteger();

  /** Guarded by this, which only our own threads take. */
  private final List<Sample> followed = new ArrayList<>();

  // Since the last tick, and ever. A race may lose a peak by a few.
  private volatile int recentPeak;
  private volatile int mostRunning;

  public PerTaskMeter(Futures futures) {
    Measuring.refresh();
    this.futures = futures;
  }

  /** The current thread is making a thread for a task. In a flood nobody is noted. */
  public void submitted() {
    if (rate.stride() == 1) {
      submitters.addCurrentThread();
    }
  }

  /** The current thread begins its task, as one of so many. Null unless that is sampled. */
  @SuppressWarnings("deprecation") // The successor of getId is missing before JDK 19.
  public @Nullable Sample started(Object work, int running, long waitedNanos) {
    boolean newPeak = running > recentPeak;
    if (newPeak) {
      recentPeak = running;
      mostRunning = Math.max(mostRunning, running);
    }
    int followedOneIn = 1 + running / ALL_FOLLOWED;
    int timedOneIn = Math.max(rate.stride(), followedOneIn);
    long lot = (Thread.currentThread().getId() * GOLDEN_RATIO) >>> Integer.SIZE;
    boolean timed = lot * timedOneIn < LOTS;
    // Tasks that pile up just after a flood are followed, although few are timed by then.
    if (!(timed || (newPeak && lot * followedOneIn < LOTS))
        || freshCount.get() >= MOST_FRESH
        || !Measuring.isPossible()) {
      return null;
    }
    Sample sample = new Sample(work, lot, timed ? timedOneIn : 0, waitedNanos);
    if (timed) {
      rate.sampled(sample.startedNanos);
    }
    fresh.add(sample);
    freshCount.incrementAndGet();
    return sample;
  }

  /** Never throws. */
  public void failed(Object work, Throwable failure) {
    try {
      failures.increment();
      if (Measuring.isPossible()) {
        failures.remember(futures.nameOf(work), failure);
      }
    } catch (Throwable cannotMeasure) {
      // The heap or stack is full, or the exception's own methods have failed.
    }
  }

  public int mostRunning() {
    return mostRunning;
  }

  /** Called about once a second. */
  public void tick() {
    recentPeak = 0;
    rate.relax(System.nanoTime());
    collect();
  }

  /**
   * The running tasks, or of many those with the lowest lots. They are the ones that are sampled at
   * any weight, so the choice is fair, and mostly the same from one call to the next.
   */
  public synchronized List<WorkerSnapshot> runningTasks() {
    collect();
    followed.sort(Comparator.comparingLong(sample -> sample.lot));
    List<WorkerSnapshot> running = new ArrayList<>();
    for (Sample sample : followed.subList(0, Math.min(MOST_LISTED, followed.size()))) {
      Thread thread = sample.thread;
      Object work = sample.work;
      if (thread != null && work != null) {
        sample.task = sample.task == null ? futures.describe(work) : sample.task;
        double millis = (System.nanoTime() - sample.startedNanos) / 1e6;
        running.add(new WorkerSnapshot(thread, true, 0, sample.task, millis));
      }
    }
    return running;
  }

  private synchronized void collect() {
    long now = System.nanoTime();
    for (Sample sample = fresh.poll(); sample != null; sample = fresh.poll()) {
      freshCount.decrementAndGet();
      if (sample.weight > 0) {
        waits.record(sample.waitedNanos, sample.weight, now);
      }
      followed.add(sample);
    }
    followed.removeIf(
        sample -> {
          boolean ended = sample.thread == null;
          if (ended && sample.weight > 0) {
            runTimes.record(sample.ranNanos, sample.weight, now);
          }
          return ended;
        });
  }

  /** One task that is followed. With a weight of 0 it counts in no timing. */
  public static final class Sample {
    private final long lot;
    private final int weight;
    private final long waitedNanos;
    private final long startedNanos = System.nanoTime();
    private long ranNanos;
    private @Nullable Object work;
    private @Nullable TaskInfo task;

    /** Null once the task has ended, which publishes {@link #ranNanos}. */
    private volatile @Nullable Thread thread = Thread.currentThread();

    private Sample(Object work, long lot, int weight, long waitedNanos) {
      this.work = work;
      this.lot = lot;
      this.weight = weight;
      this.waitedNanos = waitedNanos;
    }

    public void end() {
      ranNanos = System.nanoTime() - startedNanos;
      work = null;
      thread = null;
    }
  }
}
