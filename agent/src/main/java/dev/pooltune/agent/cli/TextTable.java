package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.Formats;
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
import org.jspecify.annotations.Nullable;

/** The table of pools as lines of text. Titles hold no spaces, so that scripts can split a row. */
final class TextTable {
  private static final String GAP = "  ";
  private static final int ROOMY_TEXT = 20;
  private static final int NARROWEST_TEXT = 9;

  private final List<PoolSnapshot> pools;
  private final Column name;
  private final Column status;
  private @Nullable Column threadNames;
  private final Map<Gauge, Column> gauges = new EnumMap<>(Gauge.class);

  TextTable(List<PoolSnapshot> pools) {
    this.pools = pools;
    name = new Column("Name", pools, pool -> HostText.oneLine(pool.name()));
    status = new Column("Status", pools, pool -> HostText.oneLine(pool.status()));
    threadNames = new Column("Thread names", pools, pool -> Formats.word(pool.threadNames()));
    for (Gauge gauge : Gauge.values()) {
      gauges.put(gauge, new Column(gauge.title(), pools, gauge::text));
    }
  }

  /** Shortens long texts, then leaves out columns, then shortens the texts further. */
  TextTable fitTo(int columns) {
    threadNames = width() > columns ? null : threadNames;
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
    return threadNames == null ? width : width + GAP.length() + threadNames.width;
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
    line.append(Cells.fill(name.cells.get(row), name.width, name.width / 2 - 1)).append(GAP);
    line.append(Cells.fill(status.cells.get(row), status.width, 0));
    for (Column gauge : gauges.values()) {
      String cell = gauge.cells.get(row);
      line.append(GAP).append(Lines.spaces(gauge.width - cell.length())).append(cell);
    }
    if (threadNames != null) {
      // Last, so that the other columns are where scripts expect them.
      line.append(GAP).append(Cells.fill(threadNames.cells.get(row), threadNames.width, 0));
    }
    return line.toString();
  }

  private static final class Column {
    /** The title, then one cell for each pool. */
    final List<String> cells = new ArrayList<>();

    int width;

    Column(String title, List<PoolSnapshot> pools, Function<PoolSnapshot, String> text) {
      cells.add(title.toUpperCase(Locale.ROOT).replace(' ', '-'));
      pools.forEach(pool -> cells.add(text.apply(pool)));
      cells.forEach(cell -> width = Math.max(width, Cells.displayWidth(cell)));
    }
  }
}
