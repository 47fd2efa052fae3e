package dev.pooltune.core.diagnosis;

import java.util.Arrays;

/** How long a pool's tasks have lately taken, counting those that have not ended yet. */
final class RunTime {
  /** The mean. */
  final double millis;

  /** How many tasks the mean rests on. */
  final double tasks;

  private final boolean mostlyUnfinished;
  private final double medianAgeMillis;

  /**
   * Measures the last {@code ticks}.
   *
   * @param agesMillis of the running tasks, ascending
   */
  RunTime(History history, int ticks, double... agesMillis) {
    double completed = history.sum(ticks, interval -> interval.completed);
    double timedTasks = history.sum(ticks, interval -> interval.timedTasks);
    double windowMillis = history.seconds(ticks) * 1000;
    double busyWorkers = history.mean(ticks, interval -> interval.busyWorkers);
    double ofFinished =
        timedTasks > 0
            ? history.sum(ticks, interval -> interval.timedMillis) / timedTasks
            : busyWorkers * windowMillis / Math.max(1, Math.max(completed, busyWorkers));
    tasks = Math.max(1, completed + agesMillis.length);
    // A floor for the mean, which passes that of the finished tasks only if the others hold most
    // of the workers. One hung task, or the long ones of a mixed load, do not.
    double ofRunning =
        Arrays.stream(agesMillis).map(age -> Math.min(age, windowMillis)).sum() / tasks;
    millis = Math.max(ofFinished, ofRunning);
    mostlyUnfinished = ofRunning > ofFinished || (timedTasks == 0 && completed < busyWorkers);
    medianAgeMillis = agesMillis.length == 0 ? millis : agesMillis[agesMillis.length / 2];
  }

  /** As a finding shows it. */
  String inWords() {
    return mostlyUnfinished
        ? "over " + Words.duration(Math.max(millis, medianAgeMillis))
        : Words.duration(millis);
  }
}
