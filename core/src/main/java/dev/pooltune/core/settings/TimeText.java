package dev.pooltune.core.settings;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;

/** Lengths of time as people write them. */
final class TimeText {
  private static final long[] UNIT_NANOS = {
    1, 1_000, 1_000_000, 1_000_000_000, 60_000_000_000L, 3_600_000_000_000L, 86_400_000_000_000L
  };

  /** The spellings of those units. The first is the one that we write. */
  private static final String[][] UNITS = {
    {"ns", "nanos", "nanosecond", "nanoseconds"},
    {"us", "µs", "μs", "micros", "microsecond", "microseconds"},
    {"ms", "millis", "millisecond", "milliseconds"},
    {"s", "sec", "secs", "second", "seconds"},
    {"m", "min", "mins", "minute", "minutes"},
    {"h", "hr", "hrs", "hour", "hours"},
    {"d", "day", "days"}
  };

  private TimeText() {}

  static long parseNanos(String key, String text) {
    String valid = "a time of 0 or more with its unit (ns, us, ms, s, m, h or d), such as 30s";
    if (text.startsWith("P") || text.startsWith("p")) {
      try {
        return parseNanos(key, Duration.parse(text).toNanos() + "ns");
      } catch (DateTimeParseException | ArithmeticException e) {
        throw ValueType.badValue(key, text, valid);
      }
    }
    int end = 0;
    while (end < text.length() && "0123456789._".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    BigDecimal amount;
    try {
      amount = new BigDecimal(text.substring(0, end).replace("_", ""));
    } catch (NumberFormatException e) {
      throw ValueType.badValue(key, text, valid);
    }
    String unitName = text.substring(end).trim().toLowerCase(Locale.ROOT);
    if (unitName.isEmpty() && amount.signum() == 0) {
      return 0;
    } else if (unitName.isEmpty()) {
      throw new IllegalArgumentException(
          key
              + " "
              + text
              + " is ambiguous without a unit. Write "
              + (text + "s or " + text + "ms."));
    }
    for (int unit = 0; unit < UNITS.length; unit++) {
      if (Arrays.asList(UNITS[unit]).contains(unitName)) {
        BigInteger nanos = amount.multiply(BigDecimal.valueOf(UNIT_NANOS[unit])).toBigInteger();
        // Saturates, as the JDK's own setter does.
        return nanos.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
      }
    }
    throw ValueType.badValue(key, text, valid);
  }

  static String format(long nanos) {
    // Seconds are the largest unit written: 90s reads better beside 60s than beside 1m.
    int unit = 3;
    while (nanos % UNIT_NANOS[unit] != 0) {
      unit--;
    }
    return nanos / UNIT_NANOS[unit] + UNITS[unit][0];
  }
}
