package dev.pooltune.core.settings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values for some of the settings, of the types that {@link Settings#get} returns. Immutable. */
@SuppressWarnings("EnumOrdinal") // The ordinals never leave the class.
public final class Overrides {
  private static final Setting[] SETTINGS = Setting.values();

  public static final Overrides NONE = new Overrides(new Object[SETTINGS.length]);

  /** By ordinal. The first EnumMap would start up reflection, inside an application's setter. */
  private final @Nullable Object[] values;

  private Overrides(@Nullable Object[] values) {
    this.values = values;
  }

  public @Nullable Object get(Setting setting) {
    return values[setting.ordinal()];
  }

  public boolean has(Setting setting) {
    return get(setting) != null;
  }

  public boolean hasSize() {
    return has(Setting.CORE_POOL_SIZE) || has(Setting.MAXIMUM_POOL_SIZE);
  }

  public boolean hasAutoSizeOn() {
    return has(Setting.AUTO_SIZE) && !SizeRange.OFF.equals(get(Setting.AUTO_SIZE));
  }

  public boolean isEmpty() {
    return Arrays.equals(values, NONE.values);
  }

  /** The settings that have a value, in their declared order. */
  public List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    for (Setting setting : SETTINGS) {
      if (has(setting)) {
        settings.add(setting);
      }
    }
    return settings;
  }

  /** A copy in which the setting has this value, or none for null. */
  public Overrides with(Setting setting, @Nullable Object value) {
    @Nullable Object[] copy = values.clone();
    copy[setting.ordinal()] = value;
    return new Overrides(copy);
  }

  /** These values, with others laid over them. */
  public Overrides with(Overrides upper) {
    Overrides result = this;
    for (Setting setting : upper.settings()) {
      result = result.with(setting, upper.get(setting));
    }
    return result;
  }

  /** The settings with these values laid over them. */
  public Settings over(Settings lower) {
    Settings result = lower;
    for (Setting setting : SETTINGS) {
      Object value = get(setting);
      result = value == null ? result : result.with(setting, value);
    }
    return result;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Overrides && Arrays.equals(((Overrides) other).values, values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
