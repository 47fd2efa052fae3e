package dev.pooltune.core.diagnosis;

import dev.pooltune.core.manage.Pool;
import dev.pooltune.core.manage.QueueKind;
import dev.pooltune.core.manage.Setting;

/** How many workers a pool's recent load needs, and what to tell the operator about it. */
final class Sizing {
  private static final double TARGET_UTILIZATION = 0.8;
  private static final double SECONDS_TO_CLEAR_BACKLOG = 15;
  private static final int LARGEST_SUGGESTION = 10_000;

  /** How many times the usual run time counts as having risen. */
  private static final double RISEN = 2;

  private final int workers;
  private final int backlog;
  private final boolean backlogIsSteady;
  private final double arrivalsPerSecond;
  private final boolean finishesTasks;
  private final double runMillis;
  private final double usualRunMillis;
  private final double cpuShare;

  /**
   * Sizes a pool for the load of its last {@code ticks}.
   *
   * @param cpuShare from 0 to 1, or NaN if it was not measured
   */
  Sizing(History history, int ticks, int workers, double usualRunMillis, double cpuShare) {
    this.workers = workers;
    this.usualRunMillis = usualRunMillis;
    this.cpuShare = cpuShare;
    backlog = history.ago(0).backlog;
    double completed = history.sum(ticks, interval -> interval.completed);
    double arrived = history.sum(ticks, interval -> interval.arrived);
    finishesTasks = completed > 0;
    backlogIsSteady = Math.abs(arrived - completed) < completed / 20;
    arrivalsPerSecond = arrived / history.seconds(ticks);
    double timedTasks = history.sum(ticks, interval -> interval.timedTasks);
    double busySeconds = history.sum(ticks, interval -> interval.busyWorkers * interval.seconds);
    runMillis =
        timedTasks > 0
            ? history.sum(ticks, interval -> interval.timedMillis) / timedTasks
            : busySeconds * 1000 / Math.max(1, completed);
  }

  /** Whether the pool would keep up if its tasks took no longer than they used to. */
  boolean isSlowedDown() {
    return runMillis >= usualRunMillis * RISEN
        && arrivalsPerSecond * usualRunMillis / 1000 <= workers;
  }

  /** The size for a pool that is keeping up: enough for its load, and no more than it has. */
  int sizeWithoutBacklog() {
    return finishesTasks ? Math.min(Math.max(1, workers), needed()) : Pool.UNKNOWN;
  }

  /** The size that clears the backlog, as far as threads can. */
  int sizeForBacklog() {
    if (isSlowedDown()) {
      return Math.min(workers, mostThatHelp());
    }
    return finishesTasks && !Double.isNaN(cpuShare)
        ? Math.min(needed(), mostThatHelp())
        : Pool.UNKNOWN;
  }

  /** What to do about a backlog or rejections, as sentences. */
  String remedy(Pool pool, boolean singleThreaded) {
    if (isSlowedDown()) {
      return "Run times have risen from "
          + Words.duration(usualRunMillis)
          + " to "
          + (finishesTasks ? "" : "over ")
          + Words.duration(runMillis)
          + ": find what slows the tasks down. More threads would only add to its load.";
    }
    if (mostThatHelp() <= workers) {
      return "The workers already fill the "
          + Words.count(processors(), "CPU")
          + ", so more threads cannot help: make the tasks cheaper or fewer, or add CPUs.";
    }
    boolean byMaximum = growsBeforeQueueing(pool.queueKind());
    String whyFixed =
        singleThreaded
            ? "This pool promises one task at a time."
            : pool.whyFixed(byMaximum ? Setting.MAXIMUM_POOL_SIZE : Setting.CORE_POOL_SIZE);
    if (whyFixed != null) {
      return whyFixed + " Send it less work, or give it more threads in the application.";
    }
    String raise = "Raise " + (byMaximum ? "MaximumPoolSize" : "CorePoolSize");
    int size = sizeForBacklog();
    if (size == Pool.UNKNOWN) {
      return raise + ", unless the tasks are short of CPU or wait for something overloaded.";
    }
    return size > workers
        ? raise + " to " + size + "."
        : "There are enough workers for the average load. " + raise + " to cover its peaks.";
  }

  /** Whether it is the maximum that limits the pool, rather than the core size. */
  static boolean growsBeforeQueueing(QueueKind kind) {
    return kind == QueueKind.THREADS_FIRST || kind == QueueKind.HAND_OFF;
  }

  private int needed() {
    double runSeconds = runMillis / 1000;
    double forArrivals = arrivalsPerSecond * runSeconds / TARGET_UTILIZATION;
    double forBacklog = backlog * Math.min(1, runSeconds / SECONDS_TO_CLEAR_BACKLOG);
    // Callers that wait for their answers arrive only as fast as they are served, so a steady
    // backlog hides demand: each task in it could use a worker.
    double forWaitingCallers =
        backlogIsSteady && backlog > 0 ? workers + Math.min(backlog, workers) : 0;
    return wholeWorkers(Math.max(forArrivals + forBacklog, forWaitingCallers));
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
