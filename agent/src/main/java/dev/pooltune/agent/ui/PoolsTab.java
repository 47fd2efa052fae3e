package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.NoAgentException;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolSnapshot;
import java.awt.BorderLayout;
import java.awt.Color;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;

/** The whole tab: the table above the selected pool, and a notice when there is nothing to show. */
final class PoolsTab implements AutoCloseable {
  private static final double TABLE_SHARE = 0.3;

  private final JPanel panel = new JPanel(new BorderLayout());
  private final JTextArea notice = Widgets.paragraph("Notice");
  private final History history = new History();
  private final Poller tablePoller;

  /** Apart from the table's, which goes on even if one pool's queue blocks whoever reads it. */
  private final Poller poolPoller;

  private final PoolPanel selected;
  private final PoolTable table;
  private final JSplitPane content;

  PoolsTab(Poller.Source source) {
    tablePoller = new Poller(source);
    poolPoller = new Poller(source);
    selected = new PoolPanel(poolPoller, history);
    table = new PoolTable(selected::select);
    content = new JSplitPane(JSplitPane.VERTICAL_SPLIT, true, table.panel(), selected.panel());
    content.setResizeWeight(TABLE_SHARE);
    content.setBorder(null);
    content.setVisible(false);
    notice.setOpaque(true);
    notice.setBackground(Widgets.NOTICE_BACKGROUND);
    notice.setForeground(Color.BLACK);
    notice.setBorder(BorderFactory.createEmptyBorder(10, 10, 10, 10));
    notice.setText("Looking for thread pools...");
    panel.add(notice, BorderLayout.NORTH);
    panel.add(content, BorderLayout.CENTER);
    tablePoller.prepare(PoolChart::warmUp);
    tablePoller.repeat(PoolClient::pools, this::showPools, this::showFailure);
  }

  JPanel panel() {
    return panel;
  }

  private void showPools(List<PoolSnapshot> pools) {
    notice.setText("The agent runs, but this JVM has no thread pools yet.");
    notice.setVisible(pools.isEmpty());
    content.setVisible(true);
    history.record(pools, System.currentTimeMillis());
    selected.update(pools);
    table.update(pools);
  }

  private void showFailure(ClientException failure) {
    boolean stale = content.isVisible() && !(failure instanceof NoAgentException);
    String outlook = stale ? " The values below are old; they resume when it answers." : "";
    Widgets.show(notice, failure.getMessage() + outlook);
    notice.setVisible(true);
    content.setVisible(stale);
    history.interrupt();
    selected.suspend();
  }

  @Override
  public void close() {
    tablePoller.close();
    poolPoller.close();
  }
}
