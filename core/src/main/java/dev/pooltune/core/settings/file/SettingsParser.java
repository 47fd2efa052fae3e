package dev.pooltune.core.settings.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.SettingText;
import dev.pooltune.core.support.HostText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.Properties;

/** Reads the text of a settings file. {@link Properties} does the unescaping, a line at a time. */
public final class SettingsParser {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** What ends a properties key besides an equals sign. */
  private static final String OTHER_SEPARATORS = " \t:";

  /** Stands for bytes that are not UTF-8. Unlike U+FFFD it is no character, so no name holds it. */
  private static final String NOT_UTF_8 = "\uFFFF";

  private SettingsParser() {}

  /** Bytes that are not UTF-8 are an error only outside remarks, where they could change a line. */
  static FileLines parse(byte[] bytes) {
    try {
      return parse(
          UTF_8
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .replaceWith(NOT_UTF_8)
              .decode(ByteBuffer.wrap(bytes))
              .toString());
    } catch (CharacterCodingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /**
   * Reads all lines, or none.
   *
   * @throws IllegalArgumentException with the line, the key and the cause of the first error
   */
  public static FileLines parse(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(
          "It holds NUL bytes, so it is damaged or in UTF-16. Save it as UTF-8.");
    }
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
        int remark = logical.length() == 0 ? remarkIn(line) : indexOfUnescaped("#", line, 0);
        logical.append(line, 0, remark);
        if (remark == line.length() && line.endsWith("\\")) {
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
      if (text.contains(NOT_UTF_8)) {
        throw new IllegalArgumentException(
            HostText.quote(SettingText.strip(text.replace(NOT_UTF_8, "?")))
                + " is not UTF-8. Save the file as UTF-8.");
      }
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

  private static Line parseLine(String writtenKey, String value) {
    String key = SettingText.unquote(SettingText.strip(writtenKey));
    boolean quoted = !key.equals(SettingText.strip(writtenKey));
    int dot = key.lastIndexOf('.');
    String pattern = SettingText.strip(key.substring(0, Math.max(0, dot)));
    if (pattern.isEmpty()) {
      throw new IllegalArgumentException(
          "It names no pool. Write UTF-8 lines like mail.corePoolSize=16, or * for all pools.");
    }
    Setting setting = Setting.ofKey(key.substring(dot + 1));
    return new Line(pattern, quoted, setting, setting.parse(value));
  }

  /**
   * Where the remark starts, or the line's length. No value contains a number sign, but a name may:
   * compare {@code queue #1.corePoolSize=4} with {@code mail.corePoolSize: 5 #was=4}.
   */
  private static int remarkIn(String line) throws IOException {
    int equals = indexOfUnescaped("=", line, 0);
    int separator = indexOfUnescaped("=" + OTHER_SEPARATORS, line, 0);
    int sign = indexOfUnescaped("#", line, separator);
    if (sign < equals && (line.startsWith("# ", sign) || isValid(line.substring(0, sign)))) {
      return sign;
    }
    int inValue = line.indexOf('#', equals < line.length() ? equals : separator);
    return inValue < 0 ? line.length() : inValue;
  }

  private static boolean isValid(String line) throws IOException {
    try {
      addLine(line, 0, new FileLines());
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * A space or a colon would end a properties key, but pools have them in their names and people do
   * not escape them. In a line with an equals sign, only that ends the key.
   */
  private static String withKeyEscaped(String line) {
    int equals = indexOfUnescaped("=", line, 0);
    if (equals == line.length()) {
      return line;
    }
    StringBuilder escaped = new StringBuilder();
    int copied = 0;
    for (int index = indexOfUnescaped(OTHER_SEPARATORS, line, 0);
        index < equals;
        index = indexOfUnescaped(OTHER_SEPARATORS, line, index + 1)) {
      escaped.append(line, copied, index).append('\\');
      copied = index;
    }
    return escaped.append(line, copied, line.length()).toString();
  }

  /**
   * Where one of the characters first stands with no backslash of its own, or the line's length.
   */
  private static int indexOfUnescaped(String characters, String line, int from) {
    int index = from;
    while (index < line.length() && characters.indexOf(line.charAt(index)) < 0) {
      index += line.charAt(index) == '\\' ? 2 : 1;
    }
    return Math.min(index, line.length());
  }
}
