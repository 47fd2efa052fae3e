package dev.pooltune.it.bench.fork;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limit.VegasLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs some loads side by side, each on a pool of its own, and prints for each the mean time from
 * submission to the end, and the mean number of threads.
 */
public final class SizingFork {
  public static final int FEWEST = 4;
  public static final int MOST = 200;
  public static final int SECONDS = 45;

  /** After the last arrival. A task that has not ended by then counts as ending then. */
  private static final int GRACE_SECONDS = 5;

  /** Before the first arrival, so that the start of the JVMs is not measured. */
  private static final int QUIET_SECONDS = 5;

  private static final int LOOK_MILLIS = 200;

  /** Who sizes the pools. The peers get each task's run time, or the mean at each look. */
  public enum Sizer {
    POOLTUNE,
    FIXED_START,
    FIXED_BOUND,
    GRADIENT2_BY_MEAN,
    GRADIENT2_BY_TASK,
    VEGAS_BY_MEAN,
    VEGAS_BY_TASK
  }

  private final Load load;
  private final ThreadPoolExecutor pool;
  private final Limit limit;
  private final boolean fedByTask;
  private final Random random = new Random(1);
  private final long startNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(QUIET_SECONDS);

  // Guarded by this.
  private long submitted;
  private long unfinished;
  private double endsLessStarts;
  private long runNanosSinceLook;
  private int runsSinceLook;
  private double threadsSeen;
  private int looks;

  private SizingFork(Sizer sizer, Load load) {
    this.load = load;
    pool =
        (ThreadPoolExecutor)
            Executors.newFixedThreadPool(sizer == Sizer.FIXED_BOUND ? MOST : FEWEST);
    fedByTask = sizer == Sizer.GRADIENT2_BY_TASK || sizer == Sizer.VEGAS_BY_TASK;
    limit =
        switch (sizer) {
          case GRADIENT2_BY_MEAN, GRADIENT2_BY_TASK ->
              Gradient2Limit.newBuilder()
                  .initialLimit(FEWEST)
                  .minLimit(FEWEST)
                  .maxConcurrency(MOST)
                  .build();
          case VEGAS_BY_MEAN, VEGAS_BY_TASK ->
              VegasLimit.newBuilder().initialLimit(FEWEST).maxConcurrency(MOST).build();
          default -> null;
        };
  }

  /** The arguments are the sizer, whether to take the practice loads, and a range of the loads. */
  public static void main(String[] arguments) throws InterruptedException {
    List<Load> loads = Boolean.parseBoolean(arguments[1]) ? Load.forPractice() : Load.forReport();
    List<SizingFork> runs = new ArrayList<>();
    for (Load load :
        loads.subList(Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]))) {
      SizingFork run = new SizingFork(Sizer.valueOf(arguments[0]), load);
      runs.add(run);
      new Thread(run::generate).start();
    }
    while (runs.get(0).second() < SECONDS + GRACE_SECONDS) {
      Thread.sleep(LOOK_MILLIS);
      runs.forEach(SizingFork::look);
    }
    runs.forEach(SizingFork::report);
    System.exit(0);
  }

  /** Thins a fast random stream down to the load's rate, the same way for every contender. */
  private void generate() {
    Load.sleep(-second() * 1000);
    for (int caller = 0; caller < load.callers(); caller++) {
      callAgainAndAgain();
    }
    Random arrivals = new Random(2);
    double highestRate = 2000;
    for (double due = 0; due < SECONDS; due += arrivals.nextExponential() / highestRate) {
      if (arrivals.nextDouble() * highestRate < load.perSecond().applyAsDouble(due)) {
        Load.sleep((due - second()) * 1000);
        submit(() -> {});
      }
    }
  }

  private void callAgainAndAgain() {
    if (second() < SECONDS) {
      submit(this::callAgainAndAgain);
    }
  }

  private void submit(Runnable then) {
    synchronized (this) {
      submitted++;
      unfinished++;
      endsLessStarts -= second();
    }
    pool.execute(
        () -> {
          long began = System.nanoTime();
          load.task().run(second(), random);
          ended(System.nanoTime() - began);
          then.run();
        });
  }

  private synchronized void ended(long runNanos) {
    unfinished--;
    endsLessStarts += second();
    runNanosSinceLook += runNanos;
    runsSinceLook++;
    if (fedByTask) {
      feedPeer();
    }
  }

  private synchronized void look() {
    if (second() > 0 && second() < SECONDS) {
      threadsSeen += pool.getPoolSize();
      looks++;
    }
    if (limit != null && runsSinceLook > 0) {
      feedPeer();
    }
  }

  private void feedPeer() {
    int inFlight = (int) Math.min(unfinished + (fedByTask ? 1 : 0), pool.getCorePoolSize());
    limit.onSample(System.nanoTime(), runNanosSinceLook / runsSinceLook, inFlight, false);
    runNanosSinceLook = 0;
    runsSinceLook = 0;
    int size = Math.max(FEWEST, Math.min(limit.getLimit(), MOST));
    if (size > pool.getCorePoolSize()) {
      pool.setMaximumPoolSize(size);
      pool.setCorePoolSize(size);
    } else if (size < pool.getCorePoolSize()) {
      pool.setCorePoolSize(size);
      pool.setMaximumPoolSize(size);
    }
  }

  private synchronized void report() {
    double millis = 1000 * (endsLessStarts + unfinished * second()) / submitted;
    System.out.println(load.title() + "\t" + millis + "\t" + threadsSeen / looks);
  }

  private double second() {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
