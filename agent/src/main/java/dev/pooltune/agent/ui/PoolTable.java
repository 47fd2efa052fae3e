package dev.pooltune.agent.ui;

import static dev.pooltune.agent.ui.PoolTableModel.FIRST_GAUGE;
import static dev.pooltune.agent.ui.PoolTableModel.NAME;
import static dev.pooltune.agent.ui.PoolTableModel.STATUS;
import static dev.pooltune.agent.ui.Widgets.GAP;

import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.RowFilter;
import javax.swing.RowSorter.SortKey;
import javax.swing.SortOrder;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableRowSorter;

/** The table of all pools, with its filter. The selection follows its pool as rows move. */
final class PoolTable {
  private static final String TROUBLE_MARK = "\u25CF ";

  private final JPanel panel = new JPanel(new BorderLayout(0, GAP));
  private final PoolTableModel model = new PoolTableModel();
  private final JTable table = new JTable(model);
  private final TableRowSorter<PoolTableModel> sorter = new LargestFirstSorter(model);
  private final JTextField filter = new JTextField(20);
  private final JLabel summary = Widgets.label("", Font.PLAIN);
  private final Consumer<PoolSnapshot> onSelect;
  private String selectedName = "";

  PoolTable(Consumer<PoolSnapshot> onSelect) {
    this.onSelect = onSelect;
    setUpTable();
    filter.setToolTipText("Part of a name, a status or a creation site");
    Widgets.onEdit(filter, this::applyFilter);
    JLabel filterLabel = new JLabel("Filter:");
    filterLabel.setLabelFor(filter);
    filter.setMaximumSize(filter.getPreferredSize());
    Box bar = Box.createHorizontalBox();
    bar.add(filterLabel);
    bar.add(Box.createHorizontalStrut(GAP));
    bar.add(filter);
    bar.add(Box.createHorizontalGlue());
    bar.add(summary);
    panel.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, 0, GAP));
    panel.add(bar, BorderLayout.NORTH);
    panel.add(new JScrollPane(table), BorderLayout.CENTER);
  }

  private void setUpTable() {
    table.getAccessibleContext().setAccessibleName("Pools");
    table.setRowSorter(sorter);
    table.setDefaultRenderer(Object.class, Widgets.plain(new CellRenderer()));
    table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.setShowGrid(false);
    table.setIntercellSpacing(new Dimension());
    table.setFillsViewportHeight(true);
    table.setRowHeight(table.getFontMetrics(table.getFont()).getHeight() + 4);
    table.setPreferredScrollableViewportSize(new Dimension(0, 5 * table.getRowHeight()));
    // JTable would copy each cell's value, which here is not its text.
    table.setTransferHandler(null);
    table.getSelectionModel().addListSelectionListener(event -> announceSelection());
    for (int column = 0; column < model.getColumnCount(); column++) {
      sorter.setComparator(column, model.order(column));
    }
    ColumnFitter.install(table);
    sorter.setSortKeys(Collections.singletonList(new SortKey(STATUS, SortOrder.ASCENDING)));
  }

  JPanel panel() {
    return panel;
  }

  void update(List<PoolSnapshot> pools) {
    model.update(pools);
    restoreSelection();
  }

  private void applyFilter() {
    String wanted = filter.getText().trim().toLowerCase(Locale.ROOT);
    sorter.setRowFilter(
        new RowFilter<PoolTableModel, Integer>() {
          @Override
          public boolean include(Entry<? extends PoolTableModel, ? extends Integer> row) {
            PoolSnapshot pool = model.pools().get(row.getIdentifier());
            String searched =
                String.join(
                    "\n",
                    pool.name(),
                    pool.threadNames(),
                    pool.status(),
                    pool.text("CreationSite"));
            return searched.toLowerCase(Locale.ROOT).contains(wanted);
          }
        });
    restoreSelection();
    if (table.getSelectedRow() < 0 && table.getRowCount() > 0) {
      table.setRowSelectionInterval(0, 0);
    }
    table.scrollRectToVisible(table.getCellRect(table.getSelectedRow(), NAME, true));
  }

  /** Selects the first row only at first: no other pool may slip in under a half-typed change. */
  private void restoreSelection() {
    int rows = table.getRowCount();
    for (int row = 0; row < rows; row++) {
      if (selectedName.isEmpty() || poolAt(row).objectName().equals(selectedName)) {
        table.setRowSelectionInterval(row, row);
        break;
      }
    }
    String shown = rows < model.getRowCount() ? rows + " shown of " : "";
    summary.setText(shown + PoolSnapshot.summarize(model.pools()));
  }

  private void announceSelection() {
    int row = table.getSelectedRow();
    if (row >= 0 && row < table.getRowCount() && !poolAt(row).objectName().equals(selectedName)) {
      selectedName = poolAt(row).objectName();
      onSelect.accept(poolAt(row));
    }
  }

  private PoolSnapshot poolAt(int row) {
    return model.pools().get(table.convertRowIndexToModel(row));
  }

  /** The first click on a gauge's header puts the largest values on top. */
  private static final class LargestFirstSorter extends TableRowSorter<PoolTableModel> {
    LargestFirstSorter(PoolTableModel model) {
      super(model);
      setMaxSortKeys(1);
    }

    @Override
    public void toggleSortOrder(int column) {
      if (column >= FIRST_GAUGE && getSortKeys().get(0).getColumn() != column) {
        setSortKeys(Collections.singletonList(new SortKey(column, SortOrder.DESCENDING)));
      } else {
        super.toggleSortOrder(column);
      }
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class CellRenderer extends DefaultTableCellRenderer {
    @Override
    public Component getTableCellRendererComponent(
        JTable table, Object value, boolean selected, boolean focused, int row, int viewColumn) {
      PoolSnapshot pool = (PoolSnapshot) value;
      if (pool == null) {
        // Look-and-feels and screen readers ask for cells that do not exist.
        return this;
      }
      int column = table.convertColumnIndexToModel(viewColumn);
      String text = PoolTableModel.text(pool, column);
      boolean troubled = pool.isTroubled();
      boolean marked = troubled && column == STATUS;
      setForeground(troubled ? Widgets.ALARM : null);
      setBackground(troubled ? Widgets.ALARM_BACKGROUND : null);
      super.getTableCellRendererComponent(
          table, marked ? TROUBLE_MARK + text : text, selected, false, row, viewColumn);
      setFont(marked ? getFont().deriveFont(Font.BOLD) : getFont());
      setHorizontalAlignment(column < FIRST_GAUGE ? LEADING : TRAILING);
      setBorder(BorderFactory.createEmptyBorder(0, 3, 0, 3));
      // A tool tip is HTML only if it starts as such, which the title prevents.
      setToolTipText(
          table.getColumnName(viewColumn)
              + ": "
              + (column == STATUS ? HostText.oneLine(pool.status()) : text));
      return this;
    }
  }
}
