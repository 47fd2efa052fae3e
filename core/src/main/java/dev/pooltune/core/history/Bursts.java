package dev.pooltune.core.history;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stretch from the end of one burst of arrivals to the end of the latest, within one standing
 * backlog. It holds whole periods, so its rates do not depend on when the pool is looked at.
 */
public final class Bursts {
  /** How many ticks apart bursts may be, and still add up to an overload. */
  private static final int LONGEST_PERIOD = 30;

  private final History history;
  private final int latestAge;
  private final int earlierAge;

  private Bursts(History history, int latestAge, int earlierAge) {
    this.history = history;
    this.latestAge = latestAge;
    this.earlierAge = earlierAge;
  }

  /**
   * The shortest stretch of at least {@code ticks}, or else the longest. Null if tasks come without
   * a pause, came only once, or have stopped coming.
   */
  public static @Nullable Bursts find(History history, int standingTicks, int ticks) {
    if (history.count(History.WINDOW, Interval::wasFed) == History.WINDOW) {
      return null;
    }
    int end = Math.min(standingTicks, history.size());
    int latest = 0;
    while (latest < end && !history.ago(latest).wasFed()) {
      latest++;
    }
    int span = 0;
    for (int age = latest + 1; age < end && age - latest <= LONGEST_PERIOD && span < ticks; age++) {
      if (history.ago(age).wasFed() && !history.ago(age - 1).wasFed()) {
        span = age - latest;
      }
    }
    boolean overdue = latest > Math.max(History.WINDOW, span);
    return span <= History.WINDOW / 2 || overdue
        ? null
        : new Bursts(history, latest, latest + span);
  }

  /** Whether they come on top of waiting tasks, and are more than an addition to one batch. */
  public boolean pileUp() {
    Interval earlier = history.ago(earlierAge);
    return history.ago(latestAge).piledUp() && (earlier.piledUp() || backlog() > earlier.backlog);
  }

  /** The backlog that the latest burst left. */
  public int backlog() {
    return history.ago(latestAge).backlog;
  }

  public double perSecond(ToDoubleFunction<Interval> count) {
    return (history.sum(earlierAge, count) - history.sum(latestAge, count))
        / (history.seconds(earlierAge) - history.seconds(latestAge));
  }
}
