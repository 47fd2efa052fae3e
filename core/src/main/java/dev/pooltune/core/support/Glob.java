package dev.pooltune.core.support;

/** Patterns in which {@code *} stands for any text and {@code ?} for one character. */
public final class Glob {
  private Glob() {}

  /** Whether the whole text fits the pattern, in any letter case. */
  public static boolean matches(String pattern, String text) {
    int inPattern = 0;
    int inText = 0;
    // Only the latest star ever needs to take more text, so the time is at most quadratic.
    int afterStar = -1;
    int starTookUpTo = 0;
    while (inText < text.length()) {
      boolean patternLeft = inPattern < pattern.length();
      if (patternLeft && pattern.charAt(inPattern) == '*') {
        afterStar = ++inPattern;
        starTookUpTo = inText;
      } else if (patternLeft
          && (pattern.charAt(inPattern) == '?'
              || pattern.regionMatches(true, inPattern, text, inText, 1))) {
        inPattern++;
        inText++;
      } else if (afterStar >= 0) {
        inPattern = afterStar;
        inText = ++starTookUpTo;
      } else {
        return false;
      }
    }
    while (inPattern < pattern.length() && pattern.charAt(inPattern) == '*') {
      inPattern++;
    }
    return inPattern == pattern.length();
  }

  /** How many of the pattern's characters stand for themselves. */
  public static int literalLength(String pattern) {
    int length = 0;
    for (int index = 0; index < pattern.length(); index++) {
      length += isWildcard(pattern.charAt(index)) ? 0 : 1;
    }
    return length;
  }

  public static boolean isWildcard(char character) {
    return character == '*' || character == '?';
  }

  public static boolean hasWildcard(String pattern) {
    return literalLength(pattern) < pattern.length();
  }
}
