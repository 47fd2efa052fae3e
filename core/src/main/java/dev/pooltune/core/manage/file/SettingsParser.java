package dev.pooltune.core.manage.file;

import dev.pooltune.core.manage.HostText;
import dev.pooltune.core.manage.Setting;
import dev.pooltune.core.manage.SettingText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Reads the text of a settings file. {@link Properties} does the unescaping, a line at a time. */
public final class SettingsParser {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private SettingsParser() {}

  /**
   * Reads all lines, or none.
   *
   * @throws IllegalArgumentException with the line, the key and the cause of the first error
   */
  public static FileLines parse(String text) {
    FileLines lines = new FileLines();
    BufferedReader reader = new BufferedReader(new StringReader(text.replace(BYTE_ORDER_MARK, "")));
    try {
      StringBuilder logical = new StringBuilder();
      int number = 0;
      for (String natural = reader.readLine(); natural != null; natural = reader.readLine()) {
        number++;
        String line = SettingText.strip(natural);
        if (logical.length() == 0 && (line.startsWith("#") || line.startsWith("!"))) {
          continue;
        }
        logical.append(line);
        if (line.endsWith("\\")) {
          logical.setLength(logical.length() - 1);
        } else {
          addLine(logical.toString(), number, lines);
          logical.setLength(0);
        }
      }
      addLine(logical.toString(), number, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  private static void addLine(String text, int number, FileLines lines) throws IOException {
    String place = "line " + number;
    try {
      Properties pair = new Properties();
      pair.load(new StringReader(withKeyEscaped(text)));
      for (String key : pair.stringPropertyNames()) {
        place += ", key " + HostText.quote(SettingText.strip(key));
        lines.add(parseLine(key, pair.getProperty(key, "")));
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
    }
  }

  private static Line parseLine(String key, String value) {
    int dot = key.lastIndexOf('.');
    String pattern = SettingText.strip(key.substring(0, Math.max(0, dot)));
    if (pattern.isEmpty()) {
      throw new IllegalArgumentException(
          "It names no pool. Write UTF-8 lines like mail.corePoolSize=16, or * for all pools.");
    }
    Setting setting = SettingText.parseKey(key.substring(dot + 1));
    // No value contains this sign, so it can only start a remark.
    int remark = value.indexOf('#');
    String written = remark < 0 ? value : value.substring(0, remark);
    return new Line(pattern, setting, SettingText.parseValue(setting, written));
  }

  /**
   * A space or a colon would end a properties key, but pools have them in their names and people do
   * not escape them. In a line with an equals sign, only that ends the key.
   */
  private static String withKeyEscaped(String line) {
    StringBuilder key = new StringBuilder();
    boolean escaped = false;
    for (int index = 0; index < line.length(); index++) {
      char character = line.charAt(index);
      if (!escaped && character == '=') {
        return key + line.substring(index);
      } else if (!escaped && character == '#' && line.startsWith(" ", index + 1)) {
        break;
      } else if (!escaped && " \t:".indexOf(character) >= 0) {
        key.append('\\');
      }
      key.append(character);
      escaped = !escaped && character == '\\';
    }
    return line;
  }
}
