package dev.pooltune.core.diagnosis;

/** Figures and the host's text, as findings show them in any locale. */
final class Words {
  private static final int LONGEST_HOST_TEXT = 400;

  private Words() {}

  static String duration(double millis) {
    if (millis < 1_000) {
      return number(millis) + " ms";
    }
    return millis < 120_000 ? number(millis / 1_000) + " s" : number(millis / 60_000) + " min";
  }

  /** A whole number from 10 up, and at most two decimals below. */
  static String number(double value) {
    double scale = value < 1 ? 100 : value < 10 ? 10 : 1;
    double rounded = Math.round(value * scale) / scale;
    return rounded == Math.rint(rounded) ? Long.toString((long) rounded) : Double.toString(rounded);
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Keeps text from the host to a part of one line, with nothing that a terminal would obey. */
  static String plain(String hostText) {
    StringBuilder text = new StringBuilder();
    hostText
        .codePoints()
        .limit(LONGEST_HOST_TEXT)
        .forEach(point -> text.appendCodePoint(isControl(point) ? ' ' : point));
    return text.length() < hostText.length() ? text + "..." : text.toString();
  }

  private static boolean isControl(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
