package dev.pooltune.core.diagnosis;

import java.util.List;
import java.util.stream.Collectors;

/** A phrase with its values: numbers, text from the host, and other statements. Immutable. */
final class Statement {
  private final Phrase phrase;
  private final Object[] values;

  Statement(Phrase phrase, Object[] values) {
    this.phrase = phrase;
    this.values = values;
  }

  /** The statements that say something, as sentences on one line. */
  static String sentences(List<Statement> statements) {
    return statements.stream()
        .filter(statement -> statement.phrase != Phrase.NOTHING)
        .map(statement -> statement + ".")
        .collect(Collectors.joining(" "));
  }

  boolean says(Phrase wanted) {
    return phrase == wanted;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Object value : values) {
      int open = phrase.template.indexOf('{', copied);
      int close = phrase.template.indexOf('}', open);
      text.append(phrase.template, copied, open);
      text.append(format(value, phrase.template.substring(open + 1, close)));
      copied = close + 1;
    }
    return text.append(phrase.template.substring(copied)).toString();
  }

  private static String format(Object value, String style) {
    if (!(value instanceof Number)) {
      return value instanceof Statement ? value.toString() : Words.plain(value.toString());
    }
    double number = ((Number) value).doubleValue();
    switch (style) {
      case "":
        return Words.number(number);
      case "ms":
        return Words.duration(number);
      case "%":
        return Math.round(number * 100) + "%";
      default:
        return Words.count(Math.round(number), style.substring(1));
    }
  }
}
