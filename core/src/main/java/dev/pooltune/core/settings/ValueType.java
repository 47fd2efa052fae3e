package dev.pooltune.core.settings;

import dev.pooltune.core.support.HostText;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What a setting's values are, as text and on the MBean.
 *
 * <p>The switches have no default, so that the build fails until a new type is in each of them. The
 * constants have no bodies, since each would be a class for the JVM's first pool to load.
 */
public enum ValueType {
  /** An {@code Integer} of 0 or more. */
  COUNT(int.class),
  /** An {@code Integer} of 1 or more, which may be {@link Settings#UNBOUNDED}. */
  LIMIT(int.class),
  /** A {@code Long} of nanoseconds. The MBean has milliseconds. */
  TIME(long.class),
  /** A {@code Boolean}. */
  FLAG(boolean.class),
  /** A {@link RejectionPolicy}. */
  POLICY(String.class),
  /** A {@link SizeRange}. */
  RANGE(String.class);

  private static final String UNBOUNDED = "unbounded";
  private static final int LONGEST_TEXT = 64;

  private final Class<?> attributeType;

  ValueType(Class<?> attributeType) {
    this.attributeType = attributeType;
  }

  public Class<?> attributeType() {
    return attributeType;
  }

  /** A value as the MBean shows it. */
  public Object toAttribute(Object value) {
    if (this == TIME) {
      long nanos = (Long) value;
      return nanos < 0 ? nanos : TimeUnit.NANOSECONDS.toMillis(nanos);
    }
    return attributeType == String.class ? format(value) : value;
  }

  /** What the MBean shows, as people write it. */
  public String formatAttribute(Object shown) {
    if (shown instanceof String) {
      return (String) shown;
    }
    return format(this == TIME ? (Object) TimeUnit.MILLISECONDS.toNanos((Long) shown) : shown);
  }

  /** The values to pick from; none if they are typed in or ticked. */
  public List<String> choices() {
    return this == POLICY ? RejectionPolicy.standardNames() : Collections.emptyList();
  }

  String attributeUnit() {
    return this == TIME ? "Millis" : "";
  }

  String withAttributeUnit(String text) {
    boolean bare = !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
    return this == TIME && bare ? text + "ms" : text;
  }

  Object parse(String key, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw badValue(key, text, "a value of at most " + LONGEST_TEXT + " characters");
    }
    switch (this) {
      case COUNT:
        return parseNumber(key, text, 0, "");
      case LIMIT:
        return text.equalsIgnoreCase(UNBOUNDED)
            ? Settings.UNBOUNDED
            : parseNumber(key, text, 1, ", or " + UNBOUNDED);
      case TIME:
        return TimeText.parseNanos(key, text);
      case FLAG:
        return parseFlag(key, text);
      case POLICY:
        return RejectionPolicy.parse(text);
      case RANGE:
        return SizeRange.parse(key, text);
    }
    throw new AssertionError(this);
  }

  String format(Object value) {
    switch (this) {
      case LIMIT:
        return value.equals(Settings.UNBOUNDED) ? UNBOUNDED : value.toString();
      case TIME:
        return TimeText.format((Long) value);
      case COUNT:
      case FLAG:
      case POLICY:
      case RANGE:
        return value.toString();
    }
    throw new AssertionError(this);
  }

  static IllegalArgumentException badValue(String key, String text, String valid) {
    return new IllegalArgumentException(
        key + " cannot be " + HostText.quote(text) + ". Use " + valid + ".");
  }

  private static boolean parseFlag(String key, String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw badValue(key, text, "true or false");
    }
    return Boolean.parseBoolean(text);
  }

  /** Returns -1 if the text is no number. */
  static int numberIn(String text) {
    try {
      return Integer.parseInt(text.replace("_", ""));
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private static int parseNumber(String key, String text, int least, String orElse) {
    int number = numberIn(text);
    if (number < least) {
      throw badValue(
          key, text, "a whole number from " + least + " to " + Integer.MAX_VALUE + orElse);
    }
    return number;
  }
}
