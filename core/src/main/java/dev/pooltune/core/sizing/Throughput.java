package dev.pooltune.core.sizing;

import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;

/** What a pool got done in a stretch of ticks, and with how many workers. */
final class Throughput {
  final int ticks;
  final double tasks;
  final double perSecond;
  final double busyWorkers;

  /** The standard error of the rate, as a share of it. */
  final double error;

  /** Whether work was waiting throughout, so that this is all that the pool could do. */
  final boolean atCapacity;

  /** Measures from {@code newest} ticks ago, back over so many ticks. */
  Throughput(History history, int newest, int ticks) {
    this(history, newest, ticks, 1);
  }

  /** The same for run times of a known variance, in units of their squared mean. */
  Throughput(History history, int newest, int ticks, double variance) {
    double seconds = 0;
    double completed = 0;
    double squaredRates = 0;
    double busySeconds = 0;
    boolean workWaited = true;
    for (int age = newest; age < newest + ticks; age++) {
      Interval interval = history.ago(age);
      seconds += interval.seconds;
      completed += interval.completed;
      squaredRates += Math.pow(interval.completed / interval.seconds, 2);
      busySeconds += interval.busyWorkers * interval.seconds;
      workWaited &= interval.backlog > 0 || interval.rejected > 0;
    }
    this.ticks = ticks;
    tasks = completed;
    perSecond = completed / seconds;
    busyWorkers = busySeconds / seconds;
    atCapacity = workWaited;
    // A few ticks can agree by chance, so tasks are taken to finish at random moments at least.
    double scatter = (squaredRates / ticks / (perSecond * perSecond) - 1) / Math.max(1, ticks - 1);
    error = tasks == 0 ? 1 : Math.sqrt(Math.max(Math.max(1, variance) / tasks, scatter));
  }

  double runSeconds() {
    return tasks == 0 ? 0 : busyWorkers / perSecond;
  }
}
