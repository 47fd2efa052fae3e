package dev.pooltune.core.history;

import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * A pool's last minute, as one {@link Interval} a tick. One thread adds, and any may read: a sum
 * that races with a tick may count the newest interval in place of the oldest.
 */
public final class History {
  public static final int TICKS = 60;

  /** The ticks that count as "lately". What lasts no longer is a burst. */
  public static final int WINDOW = 5;

  private final Interval[] ring = new Interval[TICKS];
  private volatile long added;

  public void add(Interval interval) {
    long index = added;
    ring[(int) (index % TICKS)] = interval;
    added = index + 1;
  }

  public int size() {
    return (int) Math.min(added, TICKS);
  }

  /** The interval that ended so many ticks ago, from 0 to below {@link #size}. */
  public Interval ago(int ticks) {
    return ring[(int) ((added - 1 - ticks) % TICKS)];
  }

  /** Sums a figure over the last so many intervals, or over all if there are fewer. */
  public double sum(int ticks, ToDoubleFunction<Interval> figure) {
    double sum = 0;
    long end = added;
    for (long index = Math.max(0, end - Math.min(ticks, TICKS)); index < end; index++) {
      sum += figure.applyAsDouble(ring[(int) (index % TICKS)]);
    }
    return sum;
  }

  public int count(int ticks, Predicate<Interval> test) {
    return (int) sum(ticks, interval -> test.test(interval) ? 1 : 0);
  }

  public double seconds(int ticks) {
    return sum(ticks, interval -> interval.seconds);
  }

  public double perSecond(int ticks, ToDoubleFunction<Interval> count) {
    return sum(ticks, count) / seconds(ticks);
  }

  /** The mean of a level over time. */
  public double mean(int ticks, ToDoubleFunction<Interval> level) {
    return perSecond(ticks, interval -> level.applyAsDouble(interval) * interval.seconds);
  }

  /**
   * How long the head of a first-in, first-out backlog has waited at least: back to the earliest
   * tick that had more tasks waiting than have finished since.
   */
  public double oldestQueuedMillis() {
    double seconds = 0;
    long completed = 0;
    for (int age = 0; age < size() && ago(age).backlog > 0; age++) {
      completed += ago(age).completed;
      if (completed >= ago(age).backlogBefore) {
        break;
      }
      seconds += ago(age).seconds;
    }
    return seconds * 1000;
  }
}
