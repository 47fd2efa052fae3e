package dev.pooltune.core.settings;

import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a pool that can be tuned. The MBean's attributes, the settings file, the command
 * line and the form all follow from this list.
 *
 * <p>Text that cannot be read gives an {@link IllegalArgumentException} with cause and remedy.
 */
public enum Setting {
  CORE_POOL_SIZE(
      ValueType.COUNT,
      "corePoolSize",
      "Core size",
      "The threads that are started before tasks are queued. A value above the maximum raises it."),
  MAXIMUM_POOL_SIZE(
      ValueType.LIMIT,
      "maximumPoolSize",
      "Maximum size",
      "The most threads. Most pools pass the core size only when their queue is full."
          + " A value below the core size lowers that.",
      "maxPoolSize"),
  KEEP_ALIVE_TIME(
      ValueType.TIME,
      "keepAliveTime",
      "Keep-alive",
      "How long an idle thread above the core size waits before it ends; -1 if unknown."),
  ALLOW_CORE_THREAD_TIME_OUT(
      ValueType.FLAG,
      "allowCoreThreadTimeOut",
      "Core time-out",
      "Whether idle core threads end too. It needs a keep-alive time above 0."),
  QUEUE_CAPACITY(
      ValueType.LIMIT,
      "queueCapacity",
      "Queue capacity",
      "The most tasks that may wait; 2147483647 if unbounded. Lowering it drops no queued task.",
      "blockQueueSize"),
  REJECTION_POLICY(
      ValueType.POLICY,
      "rejectionPolicy",
      "Rejection policy",
      "What happens to a task that the pool cannot take: Abort, CallerRuns, Discard or"
          + " DiscardOldest. A discarded task's future never completes."
          + " A custom handler reads as its class name.",
      "policy"),
  AUTO_SIZE(
      ValueType.RANGE,
      "autoSize",
      "Automatic size",
      "The fewest and the most threads, like 4..64, between which the size follows the load; or off."
          + " Setting a size pauses it.");

  private final ValueType type;
  private final String key;
  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
  private final String[] otherKeys;

  Setting(ValueType type, String key, String label, String description, String... otherKeys) {
    this.type = type;
    this.key = key;
    this.label = label;
    this.description = description;
    this.otherKeys = otherKeys;
  }

  /** Reads any of a setting's keys, whatever its letter case, hyphens, underscores and spaces. */
  public static Setting ofKey(String text) {
    String written = SettingText.strip(text);
    String key = written.replace("-", "").replace("_", "").replace(" ", "");
    for (Setting setting : values()) {
      if (setting.hasKey(key)) {
        return setting;
      }
    }
    throw new IllegalArgumentException(
        HostText.quote(written)
            + " is no setting. The settings are "
            + String.join(", ", keys())
            + ".");
  }

  /** The setting behind an attribute of a pool's MBean, if there is one. */
  public static @Nullable Setting ofAttribute(String name) {
    for (Setting setting : values()) {
      if (setting.attribute().equals(name)) {
        return setting;
      }
    }
    return null;
  }

  public static List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Setting setting : values()) {
      keys.add(setting.key);
    }
    return keys;
  }

  public ValueType type() {
    return type;
  }

  /** The setting's name in the settings file, on the command line and in messages. */
  public String key() {
    return key;
  }

  /** Its name on the MBean: the key with a capital, and with the unit if it has one. */
  public String attribute() {
    return Character.toUpperCase(key.charAt(0)) + key.substring(1) + type.attributeUnit();
  }

  /** Its name in a form. */
  public String label() {
    return label;
  }

  /** The description of its attribute. */
  public String description() {
    return description;
  }

  /** Reads a value as people write it, and checks its range. */
  public Object parse(String text) {
    return type.parse(key, SettingText.unquote(SettingText.strip(text)));
  }

  /** Reads what a JMX client sent. It goes by the text, as clients differ in their number types. */
  public Object parseAttribute(@Nullable Object value) {
    return parse(type.withAttributeUnit(String.valueOf(value)));
  }

  /** Writes a value so that {@link #parse} reads it back. */
  public String format(Object value) {
    return type.format(value);
  }

  private boolean hasKey(String text) {
    for (String other : otherKeys) {
      if (text.equalsIgnoreCase(other)) {
        return true;
      }
    }
    return text.equalsIgnoreCase(key);
  }
}
