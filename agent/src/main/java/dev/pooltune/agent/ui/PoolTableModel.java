package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import javax.swing.table.AbstractTableModel;

/**
 * The pools as rows. Each cell's value is the whole pool, so only visible cells are ever worded.
 */
@SuppressWarnings("serial") // Never serialized.
final class PoolTableModel extends AbstractTableModel {
  static final int NAME = 0;
  static final int STATUS = 1;
  static final int FIRST_GAUGE = 2;

  private static final String INFINITY = "\u221E";
  private static final Gauge[] GAUGES = Gauge.values();

  private List<PoolSnapshot> pools = Collections.emptyList();
  private final IdentityHashMap<PoolSnapshot, Integer> ranks = new IdentityHashMap<>();

  void update(List<PoolSnapshot> latest) {
    pools = latest;
    ranks.clear();
    latest.forEach(pool -> ranks.put(pool, ranks.size()));
    fireTableDataChanged();
  }

  List<PoolSnapshot> pools() {
    return pools;
  }

  static String text(PoolSnapshot pool, int column) {
    if (column >= FIRST_GAUGE) {
      return GAUGES[column - FIRST_GAUGE].text(pool).replace(Formats.UNBOUNDED, INFINITY);
    } else if (column == NAME) {
      String threads = pool.aliases().isEmpty() ? "" : " (" + pool.threadNames() + ")";
      return HostText.oneLine(pool.name() + threads);
    }
    String[] codes = pool.status().split(",", -1);
    return HostText.oneLine(codes[0]) + (codes.length > 1 ? " +" + (codes.length - 1) : "");
  }

  /**
   * The ascending order of a column. For the status, that is the order in which the pools came,
   * with culprits first. What is not measured comes before zero.
   */
  Comparator<PoolSnapshot> order(int column) {
    if (column < FIRST_GAUGE) {
      return column == NAME
          ? PoolSnapshot.BY_NAME
          : Comparator.comparingInt(pool -> ranks.getOrDefault(pool, 0));
    }
    Gauge gauge = GAUGES[column - FIRST_GAUGE];
    return Comparator.comparingDouble(
        pool -> Double.isNaN(gauge.value(pool)) ? -1 : gauge.value(pool));
  }

  @Override
  public int getRowCount() {
    return pools.size();
  }

  @Override
  public int getColumnCount() {
    return FIRST_GAUGE + GAUGES.length;
  }

  @Override
  public String getColumnName(int column) {
    if (column >= FIRST_GAUGE) {
      return GAUGES[column - FIRST_GAUGE].title();
    }
    return column == NAME ? "Name" : "Status";
  }

  @Override
  public PoolSnapshot getValueAt(int row, int column) {
    return pools.get(row);
  }
}
