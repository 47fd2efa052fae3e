package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.Gauge;
import java.awt.FontMetrics;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.util.EnumSet;
import java.util.Set;
import javax.swing.JTable;
import javax.swing.table.TableColumn;

/** Hides the least missed gauges of a narrow table, rather than cut every title and name short. */
final class ColumnFitter extends ComponentAdapter {
  private static final String ROOMY_NAME = "http-nio-8080-exec";
  private static final String ROOMY_STATUS = "MAX_UNREACHABLE";
  private static final String ROOMY_VALUE = "10000";

  /** For a cell's margins and a header's sort arrow. */
  private static final int PADDING_PIXELS = 18;

  private final JTable table;
  private int fittedWidth;

  private ColumnFitter(JTable table) {
    this.table = table;
  }

  static void install(JTable table) {
    table.addComponentListener(new ColumnFitter(table));
  }

  @Override
  public void componentResized(ComponentEvent event) {
    // New rows resize the table too, and must not undo widths that the operator has dragged.
    if (table.getWidth() == fittedWidth) {
      return;
    }
    fittedWidth = table.getWidth();
    int spare = fittedWidth - width(ROOMY_NAME) - width(ROOMY_STATUS);
    for (Gauge gauge : Gauge.values()) {
      spare -= width(gauge);
    }
    Set<Gauge> hidden = EnumSet.noneOf(Gauge.class);
    for (Gauge gauge : Gauge.dispensable()) {
      if (spare < 0) {
        hidden.add(gauge);
        spare += width(gauge);
      }
    }
    for (Gauge gauge : Gauge.values()) {
      resize(gauge.title(), hidden.contains(gauge) ? 0 : width(gauge));
    }
    resize(table.getModel().getColumnName(PoolTableModel.STATUS), width(ROOMY_STATUS));
    resize(table.getModel().getColumnName(PoolTableModel.NAME), width(ROOMY_NAME) + spare / 2);
  }

  private void resize(String title, int width) {
    TableColumn column = table.getColumn(title);
    column.setMinWidth(0);
    column.setMaxWidth(width == 0 ? 0 : Short.MAX_VALUE);
    column.setPreferredWidth(width);
  }

  private int width(Gauge gauge) {
    return Math.max(width(gauge.title()), width(ROOMY_VALUE) - PADDING_PIXELS / 2);
  }

  private int width(String text) {
    FontMetrics font = table.getFontMetrics(table.getFont());
    return font.stringWidth(text) + PADDING_PIXELS;
  }
}
