package dev.pooltune.core.settings;

import dev.pooltune.core.support.HostText;

/** What the command line and the settings file share of their syntax. */
public final class SettingText {
  private SettingText() {}

  /** Reads pairs like {@code corePoolSize=16}, one a line or separated by commas. */
  public static Overrides parsePairs(String text) {
    Overrides pairs = Overrides.NONE;
    for (String pair : text.replace('\n', ',').split(",", -1)) {
      if (strip(pair).isEmpty()) {
        continue;
      }
      int equals = pair.indexOf('=');
      if (equals < 0) {
        throw new IllegalArgumentException(
            HostText.quote(strip(pair)) + " is no key=value pair, such as corePoolSize=16.");
      }
      Setting setting = Setting.ofKey(pair.substring(0, equals));
      Object value = setting.parse(pair.substring(equals + 1));
      if (pairs.has(setting) && !value.equals(pairs.get(setting))) {
        throw givenTwice(setting);
      }
      pairs = pairs.with(setting, value);
    }
    if (pairs.isEmpty()) {
      throw new IllegalArgumentException("No setting is given. Write one like corePoolSize=16.");
    }
    return pairs;
  }

  /** The error for two values of one setting, where their order must not decide. */
  public static IllegalArgumentException givenTwice(Setting setting) {
    return new IllegalArgumentException(
        setting.key() + " is given twice, with different values. Keep one.");
  }

  /** Trims white space, also the no-break kind that comes with text copied from a web page. */
  public static String strip(String text) {
    return text.replace('\u00a0', ' ').trim();
  }

  /** Takes off a pair of double quotes around the whole text. */
  public static String unquote(String text) {
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }
}
