package dev.pooltune.core.diagnosis;

import dev.pooltune.core.support.HostText;

/** Figures and the host's text, as findings show them in any locale. */
public final class Words {
  private static final int LONGEST_HOST_TEXT = 400;

  private Words() {}

  public static String duration(double millis) {
    if (millis < 1_000) {
      return number(millis) + " ms";
    }
    return millis < 120_000 ? number(millis / 1_000) + " s" : number(millis / 60_000) + " min";
  }

  /** A whole number from 10 up, and at most two decimals below. */
  public static String number(double value) {
    double scale = value < 1 ? 100 : value < 10 ? 10 : 1;
    double rounded = Math.round(value * scale) / scale;
    return rounded == Math.rint(rounded) ? Long.toString((long) rounded) : Double.toString(rounded);
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Without the address that ends a lambda's name, which means nothing to an operator. */
  static String className(String name) {
    int slash = name.indexOf('/');
    return plain(slash < 0 ? name : name.substring(0, slash));
  }

  /** Without the class loader and module, which newer JDKs put first. */
  static String frame(StackTraceElement frame) {
    return plain(
        new StackTraceElement(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber())
            .toString());
  }

  /** Keeps text from the host to a part of one line, with nothing that a terminal would obey. */
  public static String plain(String hostText) {
    boolean fits = hostText.length() <= LONGEST_HOST_TEXT;
    return HostText.oneLine(fits ? hostText : hostText.substring(0, LONGEST_HOST_TEXT) + "...");
  }
}
