package dev.pooltune.core.tuning;

import dev.pooltune.core.settings.Setting;
import java.time.Instant;

/** One setting that moved. */
public final class Change {
  /** Who sets a value. Each lies over the ones before it. */
  public enum Source {
    APPLICATION("application"),
    FILE("file"),
    JMX("jmx"),
    AUTO("autoSize");

    private final String label;

    Source(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private final long timeMillis = System.currentTimeMillis();
  private final Source source;
  private final Setting setting;
  private final Object oldValue;
  private final Object newValue;

  /** Empty, except for a step of automatic sizing. */
  private final String reason;

  Change(Source source, Setting setting, Object oldValue, Object newValue, String reason) {
    this.reason = reason;
    this.source = source;
    this.setting = setting;
    this.oldValue = oldValue;
    this.newValue = newValue;
  }

  public long timeMillis() {
    return timeMillis;
  }

  public Source source() {
    return source;
  }

  public Setting setting() {
    return setting;
  }

  public Object oldValue() {
    return oldValue;
  }

  public Object newValue() {
    return newValue;
  }

  /** Like {@code corePoolSize: 2 -> 16}, and then the reason if there is one. */
  public String summary() {
    return setting.key()
        + ": "
        + setting.format(oldValue)
        + " -> "
        + setting.format(newValue)
        + (reason.isEmpty() ? "" : ": " + reason);
  }

  /** The time, the source and the summary. */
  @Override
  public String toString() {
    return Instant.ofEpochMilli(timeMillis) + " " + source + " " + summary();
  }
}
