package dev.pooltune.core.diagnosis;

/** What is usual for one pool's tasks. Unlike its {@link History}, it outlasts idle spells. */
final class Norms {
  /** Fewer finished tasks than this say nothing about what is usual. */
  static final int FEWEST_TASKS = 5;

  /** The weight that the past keeps at each busy tick: it halves in about six minutes. */
  private static final double RETAINED = 0.998;

  /** The busy time that looks at a lightly loaded pool, one a second, may have missed. */
  private static final double UNSEEN_MILLIS = 3_000;

  private static final double LONGEST_TASK_HALF_LIFE_NANOS = 3_600e9;

  /** A mean run time has risen from so many times the usual: the more, the more they scatter. */
  private static final double LEAST_RISE = 1.2;

  private static final double CERTAIN_RISE = 2;
  private static final double STANDARD_ERRORS = 4;

  /** Run times are taken to scatter as widely as they are long, with the weight of these ticks. */
  private static final double ASSUMED_TICKS = 3;

  private double tasks;
  private double millis;
  private float timedTicks;

  /** The sum of each timed tick's estimate of the variance of one task's run time. */
  private float variances;

  private boolean timed;
  private double longestMillis;
  private long longestAtNanos;

  void learn(Interval interval) {
    timed |= interval.timedTasks > 0;
    if (!interval.isIdle()) {
      double busyMillis = interval.busyWorkers * interval.seconds * 1000;
      tasks = tasks * RETAINED + (timed ? interval.timedTasks : interval.completed);
      millis = millis * RETAINED + (timed ? interval.timedMillis : busyMillis);
    }
  }

  /** Compares neighbours, so that a drift in run times is not taken for scatter. */
  void learnScatter(Interval first, Interval second) {
    if (first.timedTasks > 0 && second.timedTasks > 0) {
      double step = first.timedMillis / first.timedTasks - second.timedMillis / second.timedTasks;
      double variance = step * step / (1.0 / first.timedTasks + 1.0 / second.timedTasks);
      variances = (float) (variances * RETAINED + variance);
      timedTicks = (float) (timedTicks * RETAINED + 1);
    }
  }

  /** Whether tasks take longer than usual, by more than chance explains. */
  boolean areExceededBy(RunTime recent) {
    double usual = runMillis();
    double variance = (variances + ASSUMED_TICKS * usual * usual) / (timedTicks + ASSUMED_TICKS);
    double byChance = STANDARD_ERRORS * Math.sqrt(variance / recent.tasks + variance / tasks);
    return areFarExceededBy(recent)
        || (timed && recent.millis >= Math.max(usual * LEAST_RISE, usual + byChance));
  }

  boolean areFarExceededBy(RunTime recent) {
    return recent.millis >= runMillis() * CERTAIN_RISE;
  }

  /** The usual mean run time, on the high side if tasks are not timed. NaN while unknown. */
  double runMillis() {
    return tasks < FEWEST_TASKS ? Double.NaN : (millis + (timed ? 0 : UNSEEN_MILLIS)) / tasks;
  }

  void taskFinished(double runMillis, long nowNanos) {
    if (runMillis > 0 && runMillis > longestMillis(nowNanos)) {
      longestMillis = runMillis;
      longestAtNanos = nowNanos;
    }
  }

  /** The longest task that has finished, fading so that one incident does not hide the next. */
  double longestMillis(long nowNanos) {
    double halvings = Math.max(0, nowNanos - longestAtNanos) / LONGEST_TASK_HALF_LIFE_NANOS;
    return longestMillis / Math.pow(2, halvings);
  }
}
