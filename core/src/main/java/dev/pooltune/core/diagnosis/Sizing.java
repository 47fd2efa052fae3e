package dev.pooltune.core.diagnosis;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;

/** How many workers a pool's recent load needs, and what to tell the operator about it. */
final class Sizing {
  private static final int LARGEST_SUGGESTION = 10_000;

  /** Why tasks wait, or are turned away. */
  enum Trouble {
    /** A backlog stands, and tasks keep coming. */
    OVERLOAD,
    /** A backlog stands, and nothing is added to it. */
    BATCH,
    /** Tasks were rejected, and no backlog stands. */
    REJECTIONS,
    /** A repeating task takes longer than its period. */
    OVERRUN
  }

  final Demand demand;
  final RunTime runTime;

  private final Pool pool;
  private final int workers;
  private final int heldWorkers;
  private final double risenFromMillis;
  private final double cpuShare;

  /**
   * Sizes a pool for its recent load.
   *
   * @param heldWorkers those of the workers that a loop or a hung task keeps from that load
   * @param risenFromMillis the usual run time if tasks now take longer, or else NaN
   * @param cpuShare from 0 to 1, or NaN if it was not measured
   */
  Sizing(
      Pool pool,
      Demand demand,
      RunTime runTime,
      int workers,
      int heldWorkers,
      double risenFromMillis,
      double cpuShare) {
    this.pool = pool;
    this.demand = demand;
    this.runTime = runTime;
    this.workers = workers;
    this.heldWorkers = heldWorkers;
    this.risenFromMillis = risenFromMillis;
    this.cpuShare = cpuShare;
  }

  /** Whether the pool would keep up if its tasks took no longer than they used to. */
  boolean isSlowedDown() {
    return demand.tasksPerSecond * risenFromMillis / 1000 <= workers;
  }

  /** The size for a pool that is keeping up: enough for its load, and no more than it has. */
  int sizeWithoutTrouble() {
    return demand.completedPerSecond > 0
        ? wholeWorkers(Math.min(workers, heldWorkers + demand.workersToKeepUp(runTime)))
        : Pool.UNKNOWN;
  }

  /** The size that ends the trouble, as far as threads can. */
  int sizeFor(Trouble trouble) {
    if (isSlowedDown() || trouble == Trouble.OVERRUN) {
      return Math.min(workers, mostThatHelp());
    }
    if (Double.isNaN(cpuShare) || (demand.completedPerSecond == 0 && trouble != Trouble.BATCH)) {
      return Pool.UNKNOWN;
    }
    // A batch has no rate to size for. The application has said how many threads it may use.
    double needed =
        trouble == Trouble.BATCH
            ? Math.min(pool.settings().maximumPoolSize(), (double) workers + demand.backlog)
            : heldWorkers + demand.workersToCatchUp(runTime, workers);
    return Math.min(wholeWorkers(Math.max(needed, workers)), mostThatHelp());
  }

  /** What to do about the trouble, as sentences. */
  String remedy(Trouble trouble, boolean singleThreaded) {
    if (isSlowedDown()) {
      return "Run times have risen from "
          + Words.duration(risenFromMillis)
          + " to "
          + runTime.inWords()
          + ": find what slows the tasks down. More threads would only add to its load.";
    }
    if (trouble == Trouble.OVERRUN) {
      return "A repeating task takes longer than its period, and never runs on two threads at"
          + " once: make it faster, lengthen its period, or use scheduleWithFixedDelay.";
    }
    if (mostThatHelp() <= workers) {
      return "The workers already fill the "
          + Words.count(processors(), "CPU")
          + ", so more threads cannot help: make the tasks cheaper or fewer, or add CPUs.";
    }
    int size = sizeFor(trouble);
    boolean enough = size != Pool.UNKNOWN && size <= workers;
    if (enough && trouble != Trouble.REJECTIONS) {
      return "There are enough workers now: let the backlog drain.";
    }
    boolean byMaximum = growsBeforeQueueing(pool.queueKind());
    String whyFixed =
        singleThreaded
            ? "This pool promises one task at a time."
            : pool.whyFixed(byMaximum ? Setting.MAXIMUM_POOL_SIZE : Setting.CORE_POOL_SIZE);
    if (whyFixed != null) {
      return whyFixed + " Send it less work, or give it more threads in the application.";
    }
    String setting = byMaximum ? "MaximumPoolSize" : "CorePoolSize";
    if (enough) {
      return "The workers cover the average load. If rejections go on, its peaks need a higher "
          + setting
          + ".";
    }
    return "Raise "
        + setting
        + (size == Pool.UNKNOWN
            ? ", unless the tasks are short of CPU or wait for something overloaded."
            : " to " + size + ".");
  }

  /** Whether it is the maximum that limits the pool, rather than the core size. */
  static boolean growsBeforeQueueing(QueueKind kind) {
    return kind == QueueKind.THREADS_FIRST || kind == QueueKind.HAND_OFF;
  }

  private int mostThatHelp() {
    return cpuShare > 0 ? wholeWorkers(Math.rint(processors() / cpuShare)) : LARGEST_SUGGESTION;
  }

  private static int processors() {
    return Runtime.getRuntime().availableProcessors();
  }

  private static int wholeWorkers(double workers) {
    return (int) Math.max(1, Math.min(Math.ceil(workers), LARGEST_SUGGESTION));
  }
}
