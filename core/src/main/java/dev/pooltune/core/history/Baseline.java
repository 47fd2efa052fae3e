package dev.pooltune.core.history;

/** What is usual for one pool's tasks. Unlike its {@link History}, it outlasts idle spells. */
public final class Baseline {
  /** The weight that the past keeps at each busy tick: it halves in about six minutes. */
  private static final double RETAINED = 0.998;

  /** The busy time that looks at a lightly loaded pool, one a second, may have missed. */
  private static final double UNSEEN_MILLIS = 3_000;

  private static final double LONGEST_TASK_HALF_LIFE_NANOS = 3_600e9;

  /** A mean must be twice the usual, and more by this much over the root of its count of tasks. */
  private static final double SCATTER = 15;

  private static final int FEWEST_TASKS = 20;

  private double tasks;
  private double millis;
  private boolean timed;
  private double longestMillis;
  private long longestAtNanos;

  /** Takes in an interval in which the pool kept up. */
  public void learn(Interval interval) {
    timed |= interval.timedTasks > 0;
    if (!interval.isIdle()) {
      double busyMillis = interval.busyWorkers * interval.seconds * 1000;
      tasks = tasks * RETAINED + (timed ? interval.timedTasks : interval.completed);
      millis = millis * RETAINED + (timed ? interval.timedMillis : busyMillis);
    }
  }

  /** The usual mean run time, on the high side if tasks are not timed. */
  public double runMillis() {
    return (millis + (timed ? 0 : UNSEEN_MILLIS)) / tasks;
  }

  public boolean isFarExceededBy(RunTime recent) {
    double least = 2 + SCATTER / Math.sqrt(recent.tasks);
    return tasks >= FEWEST_TASKS && recent.millis >= runMillis() * least;
  }

  public void taskFinished(double runMillis, long nowNanos) {
    if (runMillis > longestMillis(nowNanos)) {
      longestMillis = runMillis;
      longestAtNanos = nowNanos;
    }
  }

  /** The longest task that has finished, fading so that one incident does not hide the next. */
  public double longestMillis(long nowNanos) {
    double halvings = Math.max(0, nowNanos - longestAtNanos) / LONGEST_TASK_HALF_LIFE_NANOS;
    return longestMillis / Math.pow(2, halvings);
  }
}
