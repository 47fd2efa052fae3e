package dev.pooltune.core.registry;

import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agent's options: {@code key=value,key=value}, with keys in any letter case. Immutable. */
public final class Options {
  private static final int DEFAULT_LIMIT = 10_000;
  private static final int DEFAULT_HISTORY_MEGABYTES = 8;
  private static final String[] KEYS = {
    "mode",
    "exclude",
    "readOnly",
    "maxPools",
    "maxThreads",
    "log",
    "adoptQueues",
    "historyMegabytes",
    "config"
  };

  private final boolean swaps;
  private final List<String> excludes;
  private final boolean readOnly;
  private final int maxPools;
  private final int maxThreads;
  private final int historyMegabytes;
  private final String logLevel;
  private final Log log;
  private final boolean adoptQueues;
  private final @Nullable String config;

  private Options(Map<String, String> given, List<String> excludes, boolean attached) {
    this.excludes = excludes;
    swaps = choice(given, "mode", attached ? "observe" : "swap", "swap", "observe").equals("swap");
    readOnly = choice(given, "readOnly", "false", "true", "false").equals("true");
    maxPools = limit(given, "maxPools", DEFAULT_LIMIT);
    maxThreads = limit(given, "maxThreads", DEFAULT_LIMIT);
    historyMegabytes = limit(given, "historyMegabytes", DEFAULT_HISTORY_MEGABYTES);
    logLevel = choice(given, "log", "info", "off", "warn", "info", "debug");
    log = new Log(levelNamed(logLevel));
    adoptQueues = choice(given, "adoptQueues", "true", "true", "false").equals("true");
    config = given.get("config");
  }

  public static Options defaults() {
    return parse(null, false);
  }

  /**
   * Reads the text that follows the jar's name.
   *
   * @param attached whether the JVM was already running, which makes observing the default
   * @throws IllegalArgumentException with one line that names the option and the valid choices
   */
  public static Options parse(@Nullable String text, boolean attached) {
    Map<String, String> given = new HashMap<>();
    List<String> excludes = new ArrayList<>();
    for (String option : (text == null ? "" : text).split(",", -1)) {
      if (option.trim().isEmpty()) {
        continue;
      }
      int equals = option.indexOf('=');
      String key = knownKey((equals < 0 ? option : option.substring(0, equals)).trim());
      String value = equals < 0 ? "" : option.substring(equals + 1).trim();
      if (value.isEmpty() && (key.equals("exclude") || key.equals("config"))) {
        throw badValue(key, value, key.equals("config") ? "a file's path" : "a name or a glob");
      } else if (key.equals("exclude")) {
        excludes.add(value);
      } else if (!value.equals(given.getOrDefault(key, value))) {
        throw new IllegalArgumentException(
            "Option " + key + " is given twice, with different values. Keep one.");
      } else {
        given.put(key, value);
      }
    }
    return new Options(given, excludes, attached);
  }

  /** Whether new pools run on our engine, as against being observed on the JDK's. */
  public boolean swaps() {
    return swaps;
  }

  public boolean adoptsQueues() {
    return swaps && adoptQueues;
  }

  /** Whether changes over JMX are refused. The settings file still applies. */
  public boolean readOnly() {
    return readOnly;
  }

  public Log log() {
    return log;
  }

  List<String> excludes() {
    return excludes;
  }

  int maxPools() {
    return maxPools;
  }

  /** Less in a small heap, which the host needs more than we do. */
  long historyBytes() {
    return Math.min(historyMegabytes * 1_000_000L, Runtime.getRuntime().maxMemory() / 16);
  }

  public int maxThreads() {
    return maxThreads;
  }

  @Nullable String config() {
    return config;
  }

  /** Every option in force, in the form that {@link #parse} reads. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(swaps ? "mode=swap" : "mode=observe");
    for (String exclude : excludes) {
      text.append(",exclude=").append(exclude);
    }
    text.append(",readOnly=").append(readOnly);
    text.append(",maxPools=").append(maxPools);
    text.append(",maxThreads=").append(maxThreads);
    text.append(",log=").append(logLevel);
    text.append(",adoptQueues=").append(adoptsQueues());
    text.append(",historyMegabytes=").append(historyMegabytes);
    return config == null ? text.toString() : text + ",config=" + config;
  }

  private static String knownKey(String key) {
    for (String known : KEYS) {
      if (known.equalsIgnoreCase(key)) {
        return known;
      }
    }
    throw new IllegalArgumentException(
        "Unknown option "
            + HostText.quote(key)
            + ". The options are "
            + String.join(", ", KEYS)
            + ", as key=value,key=value.");
  }

  private static String choice(
      Map<String, String> given, String key, String fallback, String... choices) {
    String value = given.getOrDefault(key, fallback);
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw badValue(key, value, "one of " + String.join(", ", choices));
  }

  private static int limit(Map<String, String> given, String key, int fallback) {
    String value = given.get(key);
    if (value == null) {
      return fallback;
    }
    int limit;
    try {
      limit = Integer.parseInt(value);
    } catch (NumberFormatException e) {
      limit = 0;
    }
    if (limit < 1) {
      throw badValue(key, value, "a whole number from 1 to " + Integer.MAX_VALUE);
    }
    return limit;
  }

  private static Log.Level levelNamed(String name) {
    return Log.Level.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static IllegalArgumentException badValue(String key, String value, String valid) {
    return new IllegalArgumentException(
        "Option " + key + " cannot be " + HostText.quote(value) + ". Use " + valid + ".");
  }
}
