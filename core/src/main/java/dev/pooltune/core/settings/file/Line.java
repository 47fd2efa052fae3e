package dev.pooltune.core.settings.file;

import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.support.Glob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of the settings file: a pool's name or a glob, a setting and its value. Immutable. */
public final class Line {
  /** The rank of a name with its number. */
  static final int NUMBERED_RANK = Integer.MAX_VALUE;

  /** The rank of a name that a pool shares with its numbered siblings. It beats every glob. */
  static final int FAMILY_RANK = NUMBERED_RANK - 2;

  /** The rank of the name of a pool's threads. The pool's own names beat it. */
  static final int ALIAS_RANK = FAMILY_RANK - 2;

  /** A glob that spells a pool's name counts as that name, this far below the name in quotes. */
  static final int UNQUOTED_STEP = 1;

  private final String pattern;
  private final boolean quoted;
  private final Setting setting;
  private final Object value;
  private final int rank;

  Line(String pattern, boolean quoted, Setting setting, Object value) {
    this(pattern, quoted, setting, value, Glob.literalLength(pattern));
  }

  private Line(String pattern, boolean quoted, Setting setting, Object value, int rank) {
    this.pattern = pattern;
    this.quoted = quoted;
    this.setting = setting;
    this.value = value;
    this.rank = rank;
  }

  /** The first of these lines that is for the setting. */
  public static @Nullable Line find(List<Line> lines, Setting setting) {
    for (Line line : lines) {
      if (line.setting == setting) {
        return line;
      }
    }
    return null;
  }

  public Setting setting() {
    return setting;
  }

  public Object value() {
    return value;
  }

  /** How specific the line is for the pool that it was matched to. The highest wins. */
  public int rank() {
    return rank;
  }

  public boolean isGlob() {
    return rank < ALIAS_RANK;
  }

  public Line withValue(Object newValue) {
    return new Line(pattern, quoted, setting, newValue, rank);
  }

  Line withRank(int newRank) {
    return new Line(pattern, quoted, setting, value, newRank);
  }

  String pattern() {
    return pattern;
  }

  /** In a key that is in quotes, every character stands for itself. */
  boolean hasWildcard() {
    return !quoted && Glob.hasWildcard(pattern);
  }

  String writtenPattern() {
    return asWritten(pattern);
  }

  private String asWritten(String text) {
    return quoted ? '"' + text + '"' : text;
  }

  @Override
  public String toString() {
    return asWritten(pattern + "." + setting.key()) + "=" + setting.format(value);
  }
}
