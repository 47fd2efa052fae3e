package dev.pooltune.core.diagnosis;

import dev.pooltune.core.stats.Timings;

/**
 * How late a scheduled pool starts its tasks. A fixed-rate task is queued at most once however many
 * runs it owes, so the counts hide a demand that shows only in this.
 */
final class Lateness {
  /** The weight that the past keeps at each tick. */
  private static final double RETAINED = 0.9;

  /** The least of its schedule that a pool is taken to get through in a second. */
  private static final double SLOWEST_PACE = 0.1;

  private static final double FAR_BEHIND_MILLIS = 1_000;

  private long starts;
  private double totalMillis;
  private double millis;
  private int risesWithoutBacklog;

  // While a backlog stands: the tasks done, the time taken, and the part of the schedule covered.
  private double tasks;
  private double seconds;
  private double scheduleSeconds;

  /**
   * Takes one tick's measurement.
   *
   * @param inTrouble whether a finding stands, so that an empty queue may be only a moment's gap
   */
  void measure(Timings waits, Interval interval, boolean inTrouble) {
    long startsNow = waits.totalCount();
    double totalMillisNow = waits.totalMillis();
    double before = millis;
    if (startsNow > starts) {
      millis = (totalMillisNow - totalMillis) / (startsNow - starts);
      starts = startsNow;
      totalMillis = totalMillisNow;
    }
    boolean standing = interval.backlog > 0 && interval.backlogBefore > 0;
    if (standing || millis < before) {
      risesWithoutBacklog = 0;
    } else if (millis > before) {
      risesWithoutBacklog++;
    }
    boolean counts = standing || inTrouble;
    tasks = counts ? tasks * RETAINED + interval.completed : 0;
    seconds = counts ? seconds * RETAINED + interval.seconds : 0;
    scheduleSeconds =
        counts ? scheduleSeconds * RETAINED + interval.seconds - (millis - before) / 1000 : 0;
  }

  /** The mean of the latest starts. */
  double millis() {
    return millis;
  }

  /** Whether tasks start ever later though none waits for a worker: each waits for its last run. */
  boolean growsWithoutBacklog() {
    return risesWithoutBacklog >= Overload.WINDOW && millis >= FAR_BEHIND_MILLIS;
  }

  /** The runs that each second of the schedule asks for; NaN without a standing backlog. */
  double tasksDuePerSecond() {
    return tasks / Math.max(scheduleSeconds, seconds * SLOWEST_PACE);
  }
}
