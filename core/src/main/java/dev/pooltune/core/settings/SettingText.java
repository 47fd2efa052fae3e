package dev.pooltune.core.settings;

import dev.pooltune.core.support.HostText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/**
 * The keys and values of settings as people write them. Text that cannot be read gives an {@link
 * IllegalArgumentException} with the cause and the remedy.
 */
public final class SettingText {
  private static final String UNBOUNDED = "unbounded";
  private static final int LONGEST_VALUE = 64;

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

  private SettingText() {}

  /** Reads pairs like {@code corePoolSize=16}, one a line or separated by commas. */
  public static Overrides parsePairs(String text) {
    Overrides pairs = Overrides.NONE;
    for (String pair : text.replace('\n', ',').split(",", -1)) {
      if (strip(pair).isEmpty()) {
        continue;
      }
      int equals = pair.indexOf('=');
      if (equals < 0) {
        throw new IllegalArgumentException(
            HostText.quote(strip(pair)) + " is no key=value pair, such as corePoolSize=16.");
      }
      Setting setting = parseKey(pair.substring(0, equals));
      Object value = parseValue(setting, pair.substring(equals + 1));
      if (pairs.has(setting) && !value.equals(pairs.get(setting))) {
        throw givenTwice(setting);
      }
      pairs = pairs.with(setting, value);
    }
    if (pairs.isEmpty()) {
      throw new IllegalArgumentException("No setting is given. Write one like corePoolSize=16.");
    }
    return pairs;
  }

  /** The error for two values of one setting, where their order must not decide. */
  public static IllegalArgumentException givenTwice(Setting setting) {
    return new IllegalArgumentException(
        setting.key() + " is given twice, with different values. Keep one.");
  }

  /** Reads a key or its alias, whatever its letter case, hyphens, underscores and spaces. */
  public static Setting parseKey(String text) {
    String key = strip(text).replace("-", "").replace("_", "").replace(" ", "");
    StringBuilder keys = new StringBuilder();
    for (Setting setting : Setting.values()) {
      if (key.equalsIgnoreCase(setting.key()) || key.equalsIgnoreCase(alias(setting))) {
        return setting;
      }
      keys.append(keys.length() == 0 ? "" : ", ").append(setting.key());
    }
    throw new IllegalArgumentException(
        HostText.quote(strip(text)) + " is no setting. The settings are " + keys + ".");
  }

  /** Reads a value as the type that {@link Settings#get} returns, and checks its range. */
  public static Object parseValue(Setting setting, String written) {
    String text = unquote(strip(written));
    if (text.length() > LONGEST_VALUE) {
      throw badValue(setting, text, "a value of at most " + LONGEST_VALUE + " characters");
    } else if (setting == Setting.REJECTION_POLICY) {
      return RejectionPolicy.parse(text);
    } else if (setting == Setting.ALLOW_CORE_THREAD_TIME_OUT) {
      return parseBoolean(setting, text);
    } else if (setting == Setting.KEEP_ALIVE_TIME) {
      return parseNanos(setting, text);
    }
    return parseSize(setting, text);
  }

  /** Writes a value so that {@link #parseValue} reads it back. */
  public static String format(Setting setting, Object value) {
    if (setting == Setting.QUEUE_CAPACITY && value.equals(Settings.UNBOUNDED)) {
      return UNBOUNDED;
    } else if (setting != Setting.KEEP_ALIVE_TIME) {
      return value.toString();
    }
    long nanos = (Long) value;
    // Seconds are the largest unit written: 90s reads better beside 60s than beside 1m.
    int unit = 3;
    while (nanos % UNIT_NANOS[unit] != 0) {
      unit--;
    }
    return nanos / UNIT_NANOS[unit] + UNITS[unit][0];
  }

  /** Trims white space, also the no-break kind that comes with text copied from a web page. */
  public static String strip(String text) {
    return text.replace('\u00a0', ' ').trim();
  }

  private static String alias(Setting setting) {
    if (setting == Setting.MAXIMUM_POOL_SIZE) {
      return "maxPoolSize";
    } else if (setting == Setting.QUEUE_CAPACITY) {
      return "blockQueueSize";
    }
    return setting == Setting.REJECTION_POLICY ? "policy" : setting.key();
  }

  /** Takes off a pair of double quotes around the whole text. */
  public static String unquote(String text) {
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }

  private static boolean parseBoolean(Setting setting, String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw badValue(setting, text, "true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private static int parseSize(Setting setting, String text) {
    boolean limit = setting != Setting.CORE_POOL_SIZE;
    if (limit && text.equalsIgnoreCase(UNBOUNDED)) {
      return Settings.UNBOUNDED;
    }
    int least = limit ? 1 : 0;
    int size;
    try {
      size = Integer.parseInt(text.replace("_", ""));
    } catch (NumberFormatException e) {
      size = -1;
    }
    if (size < least) {
      String range = "a whole number from " + least + " to " + Integer.MAX_VALUE;
      throw badValue(setting, text, limit ? range + ", or " + UNBOUNDED : range);
    }
    return size;
  }

  private static long parseNanos(Setting setting, String text) {
    String valid = "a time of 0 or more with its unit (ns, us, ms, s, m, h or d), such as 30s";
    if (text.startsWith("P") || text.startsWith("p")) {
      try {
        return parseNanos(setting, Duration.parse(text).toNanos() + "ns");
      } catch (DateTimeParseException | ArithmeticException e) {
        throw badValue(setting, text, valid);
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
      throw badValue(setting, text, valid);
    }
    String unitName = strip(text.substring(end)).toLowerCase(Locale.ROOT);
    if (unitName.isEmpty() && amount.signum() == 0) {
      return 0;
    } else if (unitName.isEmpty()) {
      throw new IllegalArgumentException(
          setting.key()
              + " "
              + text
              + " is ambiguous without a unit. Write "
              + (text + "s or " + text + "ms."));
    }
    for (int unit = 0; unit < UNITS.length; unit++) {
      for (String spelling : UNITS[unit]) {
        if (spelling.equals(unitName)) {
          BigDecimal unitNanos = BigDecimal.valueOf(UNIT_NANOS[unit]);
          BigInteger nanos = amount.multiply(unitNanos).toBigInteger();
          // Saturates, as the JDK's own setter does.
          return nanos.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
        }
      }
    }
    throw badValue(setting, text, valid);
  }

  private static IllegalArgumentException badValue(Setting setting, String text, String valid) {
    return new IllegalArgumentException(
        setting.key() + " cannot be " + HostText.quote(text) + ". Use " + valid + ".");
  }
}
