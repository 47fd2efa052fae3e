package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The table of pools as lines of text. Titles hold no spaces, so that scripts can split a row. */
final class TextTable {
  private static final String GAP = "  ";
  private static final String CUT = "..";
  private static final int ROOMY_TEXT = 20;
  private static final int NARROWEST_TEXT = 9;

  private final List<PoolSnapshot> pools;
  private final Column name;
  private final Column status;
  private final Map<Gauge, Column> gauges = new EnumMap<>(Gauge.class);

  TextTable(List<PoolSnapshot> pools) {
    this.pools = pools;
    name = new Column("Name", pools, pool -> HostText.oneLine(pool.name()));
    status = new Column("Status", pools, pool -> HostText.oneLine(pool.status()));
    for (Gauge gauge : Gauge.values()) {
      gauges.put(gauge, new Column(gauge.title(), pools, gauge::text));
    }
  }

  /** Shortens long texts, then leaves out columns, then shortens the texts further. */
  TextTable fitTo(int columns) {
    int fullName = name.width;
    int fullStatus = status.width;
    shortenTexts(columns, ROOMY_TEXT);
    for (Gauge gauge : Gauge.dispensable()) {
      if (width() > columns) {
        gauges.remove(gauge);
      }
    }
    name.width = fullName;
    status.width = fullStatus;
    shortenTexts(columns, NARROWEST_TEXT);
    return this;
  }

  private void shortenTexts(int columns, int narrowest) {
    while (width() > columns && Math.max(name.width, status.width) > narrowest) {
      (name.width > status.width ? name : status).width--;
    }
  }

  private int width() {
    int width = name.width + GAP.length() + status.width;
    for (Column gauge : gauges.values()) {
      width += GAP.length() + gauge.width;
    }
    return width;
  }

  List<String> render(Terminal terminal) {
    List<String> lines = new ArrayList<>();
    lines.add(terminal.bold(line(0)));
    for (int row = 1; row <= pools.size(); row++) {
      lines.add(pools.get(row - 1).isTroubled() ? terminal.alarming(line(row)) : line(row));
    }
    return lines;
  }

  private String line(int row) {
    StringBuilder line = new StringBuilder();
    // Numbered siblings differ only at the end, so a name is cut in the middle.
    line.append(fill(name.cells.get(row), name.width, name.width / 2 - 1)).append(GAP);
    line.append(fill(status.cells.get(row), status.width, 0));
    for (Column gauge : gauges.values()) {
      String cell = gauge.cells.get(row);
      line.append(GAP).append(Lines.spaces(gauge.width - cell.length())).append(cell);
    }
    return line.toString();
  }

  /** Pads or cuts the text to the width. A cut keeps up to {@code tailWidth} of the text's end. */
  private static String fill(String text, int width, int tailWidth) {
    String fitting = text;
    if (displayWidth(text) > width) {
      String tail = reversed(head(reversed(text), tailWidth));
      fitting = head(text, width - CUT.length() - displayWidth(tail)) + CUT + tail;
    }
    return fitting + Lines.spaces(width - displayWidth(fitting));
  }

  private static String head(String text, int width) {
    int end = 0;
    for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += displayWidth(text.codePointAt(end));
      if (used > width) {
        break;
      }
    }
    return text.substring(0, end);
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static int displayWidth(String text) {
    int width = 0;
    for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
      width += displayWidth(text.codePointAt(index));
    }
    return width;
  }

  /** Accents take no cell of a terminal; East Asian scripts and emoji take two. */
  private static int displayWidth(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(codePoint)
            || (codePoint >= 0x3000 && codePoint <= 0x33FF)
            || (codePoint >= 0xAC00 && codePoint <= 0xD7A3)
            || (codePoint >= 0xFF01 && codePoint <= 0xFF60)
            || (codePoint >= 0x1F300 && codePoint <= 0x1FAFF);
    return wide ? 2 : 1;
  }

  private static final class Column {
    /** The title, then one cell for each pool. */
    final List<String> cells = new ArrayList<>();

    int width;

    Column(String title, List<PoolSnapshot> pools, Function<PoolSnapshot, String> text) {
      cells.add(title.toUpperCase(Locale.ROOT).replace(' ', '-'));
      pools.forEach(pool -> cells.add(text.apply(pool)));
      cells.forEach(cell -> width = Math.max(width, displayWidth(cell)));
    }
  }
}
