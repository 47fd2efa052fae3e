package dev.pooltune.agent.client;

import dev.pooltune.core.support.HostText;
import java.math.BigDecimal;
import java.math.MathContext;

/** Words numbers for people, the same in every locale. NaN, "not measured", is a dash. */
public final class Formats {
  public static final String UNBOUNDED = "unbounded";

  private static final String UNMEASURED = "-";
  private static final MathContext THREE_DIGITS = new MathContext(3);
  private static final double SECOND = 1000;
  private static final double MINUTE = 60 * SECOND;
  private static final double HOUR = 60 * MINUTE;

  private Formats() {}

  public static String count(double value) {
    return Double.isNaN(value) ? UNMEASURED : Long.toString((long) value);
  }

  /** A limit on threads or queued tasks. */
  public static String limit(double value) {
    return value == Integer.MAX_VALUE ? UNBOUNDED : count(value);
  }

  /** Three significant digits, but never fewer than the whole part has. */
  public static String decimal(double value) {
    if (!Double.isFinite(value)) {
      return UNMEASURED;
    }
    return value >= 100
        ? Long.toString(Math.round(value))
        : new BigDecimal(value, THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String duration(double millis) {
    if (!Double.isFinite(millis)) {
      return UNMEASURED;
    } else if (millis == 0) {
      return "0";
    } else if (millis < 1) {
      return decimal(millis * 1000) + "us";
    } else if (millis < SECOND) {
      return decimal(millis) + "ms";
    } else if (millis < 2 * MINUTE) {
      return decimal(millis / SECOND) + "s";
    }
    return millis < 2 * HOUR ? decimal(millis / MINUTE) + "m" : decimal(millis / HOUR) + "h";
  }

  public static String percent(double share) {
    return Double.isNaN(share) ? UNMEASURED : Math.round(share * 100) + "%";
  }

  /** A pattern of names as one cell of a row that scripts split. A space becomes a wildcard. */
  public static String word(String pattern) {
    return pattern.isEmpty() ? UNMEASURED : HostText.oneLine(pattern).replace(' ', '?');
  }

  public static String pools(int count) {
    return count + (count == 1 ? " pool" : " pools");
  }

  /** Any attribute, in the unit that its name gives. */
  static String attribute(PoolSnapshot pool, String attribute) {
    Object value = pool.values().get(attribute);
    if (value instanceof Double) {
      return decimal(pool.number(attribute));
    } else if (value instanceof Integer) {
      return limit(pool.number(attribute));
    } else if (value instanceof Long && (Long) value < 0) {
      return UNMEASURED;
    }
    String text = pool.text(attribute);
    return text.isEmpty() ? UNMEASURED : text;
  }
}
