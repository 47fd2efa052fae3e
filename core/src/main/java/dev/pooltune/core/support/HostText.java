package dev.pooltune.core.support;

/** Makes text that comes from the host or from a user safe to show. */
public final class HostText {
  private static final int LONGEST_QUOTATION = 120;

  private HostText() {}

  /** Escapes whatever could break a line or steer a terminal. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      int type = Character.getType(character);
      if (type == Character.CONTROL
          || type == Character.FORMAT
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        line.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
      } else {
        line.append(character);
      }
    }
    return line.toString();
  }

  /** The text in quotes, on one line, and cut short if it is long. */
  public static String quote(String text) {
    boolean fits = text.length() <= LONGEST_QUOTATION;
    return "'" + oneLine(fits ? text : text.substring(0, LONGEST_QUOTATION) + "...") + "'";
  }

  /** An exception's class and message, even if the exception itself fails to give them. */
  public static String describe(Throwable failure) {
    try {
      return oneLine(failure.toString());
    } catch (RuntimeException | LinkageError e) {
      return failure.getClass().getName();
    }
  }
}
