package dev.pooltune.core.settings;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values for some of the settings, of the types that {@link Settings#get} returns. Immutable. */
public final class Overrides {
  public static final Overrides NONE = new Overrides(Collections.emptyMap());

  private final Map<Setting, Object> values;

  private Overrides(Map<Setting, Object> values) {
    this.values = values;
  }

  public @Nullable Object get(Setting setting) {
    return values.get(setting);
  }

  public boolean has(Setting setting) {
    return values.containsKey(setting);
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** The settings that have a value, in their declared order. */
  public Set<Setting> settings() {
    return Collections.unmodifiableSet(values.keySet());
  }

  public Overrides with(Setting setting, Object value) {
    return with(new Overrides(Collections.singletonMap(setting, value)));
  }

  /** These values, with others laid over them. */
  public Overrides with(Overrides upper) {
    Map<Setting, Object> merged = new EnumMap<>(Setting.class);
    merged.putAll(values);
    merged.putAll(upper.values);
    return new Overrides(merged);
  }

  public Overrides without(Setting setting) {
    Overrides copy = with(NONE);
    copy.values.remove(setting);
    return copy;
  }

  /** The settings with these values laid over them. */
  public Settings over(Settings lower) {
    Settings result = lower;
    for (Map.Entry<Setting, Object> value : values.entrySet()) {
      result = result.with(value.getKey(), value.getValue());
    }
    return result;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Overrides && ((Overrides) other).values.equals(values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
