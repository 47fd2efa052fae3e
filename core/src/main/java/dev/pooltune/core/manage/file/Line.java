package dev.pooltune.core.manage.file;

import dev.pooltune.core.manage.Glob;
import dev.pooltune.core.manage.Setting;
import dev.pooltune.core.manage.SettingText;

/** One line of the settings file: a pool's name or a glob, a setting and its value. Immutable. */
public final class Line {
  /** The rank of a name that a pool shares with its numbered siblings. It beats every glob. */
  static final int FAMILY_RANK = Integer.MAX_VALUE - 1;

  /** The rank of a name with its number. */
  static final int NUMBERED_RANK = Integer.MAX_VALUE;

  private final String pattern;
  private final Setting setting;
  private final Object value;
  private final int rank;

  Line(String pattern, Setting setting, Object value) {
    this(pattern, setting, value, Glob.literalLength(pattern));
  }

  private Line(String pattern, Setting setting, Object value, int rank) {
    this.pattern = pattern;
    this.setting = setting;
    this.value = value;
    this.rank = rank;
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
    return rank < FAMILY_RANK;
  }

  public Line withValue(Object newValue) {
    return new Line(pattern, setting, newValue, rank);
  }

  Line withRank(int newRank) {
    return new Line(pattern, setting, value, newRank);
  }

  String pattern() {
    return pattern;
  }

  @Override
  public String toString() {
    return pattern + "." + setting.key() + "=" + SettingText.format(setting, value);
  }
}
