package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.Lines;
import java.util.ArrayList;
import java.util.List;

/** Fits text to a terminal, where a character takes no cell, one or two. */
final class Cells {
  private static final String CUT = "..";

  private Cells() {}

  /** Pads or cuts the text to the width. A cut keeps up to {@code tailWidth} of the text's end. */
  static String fill(String text, int width, int tailWidth) {
    String fitting = text;
    if (displayWidth(text) > width) {
      String tail = reversed(head(reversed(text), tailWidth));
      fitting = head(text, width - CUT.length() - displayWidth(tail)) + CUT + tail;
    }
    return fitting + Lines.spaces(width - displayWidth(fitting));
  }

  /** Breaks one line of text at spaces, and cuts it short if it takes over {@code mostLines}. */
  static List<String> wrap(String text, int width, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = text.trim();
    while (displayWidth(rest) > width && lines.size() < mostLines - 1) {
      int fitting = head(rest, width).length();
      int space = rest.lastIndexOf(' ', fitting);
      int end = space > 0 ? space : fitting;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).trim();
    }
    lines.add(fill(rest, width, 0).trim());
    return lines;
  }

  private static String head(String text, int width) {
    int end = 0;
    for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += displayWidth(text.codePointAt(end));
      if (used > width) {
        break;
      }
    }
    return text.substring(0, end);
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  static int displayWidth(String text) {
    int width = 0;
    for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
      width += displayWidth(text.codePointAt(index));
    }
    return width;
  }

  /** Accents take no cell of a terminal; East Asian scripts and emoji take two. */
  private static int displayWidth(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(codePoint)
            || (codePoint >= 0x3000 && codePoint <= 0x33FF)
            || (codePoint >= 0xAC00 && codePoint <= 0xD7A3)
            || (codePoint >= 0xFF01 && codePoint <= 0xFF60)
            || (codePoint >= 0x1F300 && codePoint <= 0x1FAFF);
    return wide ? 2 : 1;
  }
}
