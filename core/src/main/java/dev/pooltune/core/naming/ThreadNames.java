package dev.pooltune.core.naming;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Turns the names of threads, and the formats that make them, into names of pools. */
public final class ThreadNames {
  private static final String SEPARATORS = "-_ .#:/@";
  private static final int SHORTEST_RANDOM_ID = 7;
  private static final int LONGEST_GROUP = 200;
  private static final String UUID_SHAPE = "hhhhhhhh-hhhh-hhhh-hhhh-hhhhhhhhhhhh";
  private static final String[] JDK_THREADS = {
    "process reaper",
    "VirtualThread-unparker",
    "VirtualThread-unblocker",
    "BootstrapMessageLoggerTask",
    "RMI TCP ",
    "RMI Scheduler",
    "RMI RenewClean",
    "JMX server connection",
    "ClientNotifForwarder"
  };

  private ThreadNames() {}

  /** Whether the thread works for one of the JDK's own fragile pools. */
  public static boolean isJdkInternal(String threadName) {
    return Packages.startsWithAny(threadName, JDK_THREADS);
  }

  /** {@code mail-3} gives {@code mail}. */
  public static String withoutNumber(String threadName) {
    return trimSeparators(threadName.substring(0, startOfDigits(threadName, threadName.length())));
  }

  /** {@code mail-3} gives {@code mail-*}. */
  public static String pattern(String threadName) {
    int number = startOfDigits(threadName, threadName.length());
    return number == threadName.length() ? threadName : threadName.substring(0, number) + "*";
  }

  /**
   * What threads that differ only in numbers share: {@code conn-7-read-2} gives {@code
   * conn-*-read-*}.
   */
  public static String group(String threadName) {
    String bounded = threadName.substring(0, Math.min(threadName.length(), LONGEST_GROUP));
    return withoutRandomIds(bounded).replaceAll("[0-9]+", "*");
  }

  /**
   * The further names that a pool answers to: its threads' pattern, and that without the number. A
   * pool that is named after its threads has none, as {@code mail-*} then means its siblings.
   */
  public static List<String> aliases(String poolName, String pattern) {
    String stem =
        trimSeparators(
            pattern.endsWith("*") ? pattern.substring(0, pattern.length() - 1) : pattern);
    boolean same =
        stem.equalsIgnoreCase(poolName) || stem.equalsIgnoreCase(withoutNumber(poolName));
    if (stem.isEmpty() || same) {
      return Collections.emptyList();
    }
    return stem.equals(pattern) ? Collections.singletonList(stem) : Arrays.asList(stem, pattern);
  }

  /** Both {@code mail-} and {@code mail-%d} give {@code mail-*}. */
  static String patternOfFormat(String text) {
    StringBuilder pattern = new StringBuilder();
    int index = 0;
    while (index < text.length()) {
      int end = index + 1;
      if (text.startsWith("{}", index)) {
        pattern.append('*');
        end++;
      } else if (text.charAt(index) != '%') {
        pattern.append(text.charAt(index));
      } else {
        while (end < text.length() && "0123456789$".indexOf(text.charAt(end)) >= 0) {
          end++;
        }
        pattern.append(text.startsWith("%%", index) ? '%' : '*');
        end++;
      }
      index = end;
    }
    return pattern.indexOf("*") < 0 ? pattern + "*" : pattern.toString();
  }

  /**
   * A pattern without the parts that differ between threads or between runs; empty if that leaves
   * nothing telling. Other numbers, such as a port or a shard, stay.
   */
  public static String poolName(String pattern, boolean countsPools) {
    String name = withoutRandomIds(pattern);
    if (countsPools) {
      name = withoutLastNumber(name);
    }
    for (int star = name.indexOf('*'); star >= 0; star = name.indexOf('*')) {
      name = cut(name, star, star + 1);
    }
    name = trimSeparators(name);
    String lowerCase = name.toLowerCase(Locale.ROOT);
    boolean generic =
        lowerCase.equals("pool") || lowerCase.equals("thread") || lowerCase.equals("pool-thread");
    return generic ? "" : name;
  }

  /** Drops each UUID, and each identity hash code as {@code Object.toString} shows it. */
  private static String withoutRandomIds(String text) {
    String rest = text;
    for (int index = rest.length() - 1; index >= 0; index--) {
      int end = index + 1;
      if (isUuidAt(rest, index)) {
        rest = cut(rest, index, index + UUID_SHAPE.length());
      } else if (rest.startsWith("@", index)) {
        while (end < rest.length() && Character.digit(rest.charAt(end), 16) >= 0) {
          end++;
        }
        rest = end - index >= SHORTEST_RANDOM_ID ? cut(rest, index, end) : rest;
      }
    }
    return rest;
  }

  private static boolean isUuidAt(String text, int start) {
    if (start + UUID_SHAPE.length() > text.length()) {
      return false;
    }
    for (int offset = 0; offset < UUID_SHAPE.length(); offset++) {
      char character = text.charAt(start + offset);
      boolean dash = UUID_SHAPE.charAt(offset) == '-';
      if (dash ? character != '-' : Character.digit(character, 16) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Drops the last number that stands as a word of its own. */
  private static String withoutLastNumber(String text) {
    for (int end = text.length(); end > 0; end--) {
      int start = startOfDigits(text, end);
      if (start < end && isBoundary(text, start - 1) && isBoundary(text, end)) {
        return cut(text, start, end);
      }
    }
    return text;
  }

  /** Removes a stretch of text, and one of the two separators or the brackets around it. */
  private static String cut(String text, int start, int end) {
    if ((text.startsWith("[", start - 1) && text.startsWith("]", end))
        || (text.startsWith("(", start - 1) && text.startsWith(")", end))) {
      return cut(text, start - 1, end + 1);
    }
    boolean doubled = isSeparator(text, start - 1) && isSeparator(text, end);
    return text.substring(0, start) + text.substring(doubled ? end + 1 : end);
  }

  private static int startOfDigits(String text, int end) {
    int start = end;
    while (start > 0 && Character.isDigit(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static String trimSeparators(String text) {
    int start = 0;
    int end = text.length();
    while (isSeparator(text, start)) {
      start++;
    }
    while (end > start && isSeparator(text, end - 1)) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSeparator(String text, int index) {
    return index >= 0 && index < text.length() && SEPARATORS.indexOf(text.charAt(index)) >= 0;
  }

  private static boolean isBoundary(String text, int index) {
    return index < 0 || index >= text.length() || !Character.isLetterOrDigit(text.charAt(index));
  }
}
