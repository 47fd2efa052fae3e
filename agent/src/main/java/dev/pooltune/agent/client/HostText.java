package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Keeps text from the host inert. A thread name may hold escape sequences, line breaks or
 * characters that reverse the text around them.
 */
public final class HostText {
  private HostText() {}

  /**
   * The text on one line. Characters that do not print become Unicode escapes, which mean the same
   * in JSON and in a settings file.
   */
  public static String line(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); ) {
      int codePoint = text.codePointAt(index);
      index += Character.charCount(codePoint);
      if (prints(codePoint)) {
        safe.appendCodePoint(codePoint);
      } else {
        for (char unit : Character.toChars(codePoint)) {
          safe.append(String.format("\\u%04x", (int) unit));
        }
      }
    }
    return safe.toString();
  }

  /** The lines of a text that is meant to have several, such as a stack trace. */
  public static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (String line : text.trim().split("\r?\n", -1)) {
      lines.add(line(line.replace("\t", "    ")));
    }
    return lines;
  }

  public static String spaces(int count) {
    return String.join("", Collections.nCopies(Math.max(0, count), " "));
  }

  private static boolean prints(int codePoint) {
    switch (Character.getType(codePoint)) {
      case Character.CONTROL:
      case Character.FORMAT:
      case Character.SURROGATE:
      case Character.LINE_SEPARATOR:
      case Character.PARAGRAPH_SEPARATOR:
        return false;
      default:
        return true;
    }
  }
}
