package dev.pooltune.core.settings;

import org.jspecify.annotations.Nullable;

/** The bounds within which a pool is sized automatically, or {@link #OFF}. Immutable. */
public final class SizeRange {
  public static final SizeRange OFF = new SizeRange(0, 0);

  public final int least;
  public final int most;

  private SizeRange(int least, int most) {
    this.least = least;
    this.most = most;
  }

  static SizeRange parse(String key, String text) {
    if (text.equalsIgnoreCase("off")) {
      return OFF;
    }
    int dots = text.indexOf("..");
    int least = dots < 0 ? -1 : ValueType.numberIn(text.substring(0, dots).trim());
    int most = dots < 0 ? -1 : ValueType.numberIn(text.substring(dots + 2).trim());
    if (least < 1 || most < least) {
      throw ValueType.badValue(
          key, text, "the fewest and the most threads, from 1 up, such as 4..64; or off");
    }
    return new SizeRange(least, most);
  }

  public boolean isOn() {
    return most > 0;
  }

  /** The size within these bounds that is nearest to the given one. */
  public int clamp(int size) {
    return Math.max(least, Math.min(size, most));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SizeRange
        && ((SizeRange) other).least == least
        && ((SizeRange) other).most == most;
  }

  @Override
  public int hashCode() {
    return 31 * least + most;
  }

  @Override
  public String toString() {
    return isOn() ? least + ".." + most : "off";
  }
}
