package dev.pooltune.agent.ui;

import static dev.pooltune.agent.ui.Widgets.GAP;
import static java.util.stream.Collectors.toList;

import dev.pooltune.agent.client.PoolDetails;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.settings.Setting;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.awt.Insets;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;

/** The selected pool's settings. It sends what was edited, and leaves all judging to the pool. */
final class SettingsForm {
  private static final int WIDTH_IN_DIGITS = 32;

  private final JPanel panel = new JPanel(new BorderLayout());
  private final JButton apply = new JButton("Apply");
  private final JButton reset = new JButton("Reset");
  private final JTextArea outcome = Widgets.paragraph("Outcome");
  private final JTextArea refusal = Widgets.paragraph("Refusal");
  private final Poller poller;
  private final Runnable onChanged;
  private final List<SettingField> fields;
  private String objectName = "";

  /** Null while the pool does not answer. */
  private @Nullable PoolDetails details;

  private boolean sending;

  SettingsForm(Poller poller, Runnable onChanged) {
    this.poller = poller;
    this.onChanged = onChanged;
    fields =
        Stream.of(Setting.values())
            .map(setting -> SettingField.of(setting, this::showState))
            .collect(toList());
    refusal.setForeground(Widgets.ALARM);
    apply.setToolTipText("Apply the edited values, all or none (Enter)");
    apply.addActionListener(event -> apply());
    reset.setToolTipText("Drop all changes made to this pool over JMX");
    reset.addActionListener(event -> reset());
    onKey(KeyEvent.VK_ENTER, apply::doClick);
    onKey(KeyEvent.VK_ESCAPE, this::revert);
    layOut();
    showState();
  }

  private void onKey(int key, Runnable action) {
    panel.registerKeyboardAction(
        event -> action.run(),
        KeyStroke.getKeyStroke(key, 0),
        JComponent.WHEN_ANCESTOR_OF_FOCUSED_COMPONENT);
  }

  private void layOut() {
    JPanel rows = new JPanel(new GridBagLayout());
    GridBagConstraints start = new GridBagConstraints();
    start.fill = GridBagConstraints.HORIZONTAL;
    start.insets = new Insets(2, GAP, 2, GAP);
    GridBagConstraints rest = (GridBagConstraints) start.clone();
    rest.gridwidth = GridBagConstraints.REMAINDER;
    rest.weightx = 1;
    for (SettingField field : fields) {
      rows.add(field.label, start);
      rows.add(field.editor, rest);
    }
    JPanel buttons = new JPanel(new GridLayout(1, 2, GAP, 0));
    buttons.setBorder(BorderFactory.createEmptyBorder(GAP, 0, GAP, 0));
    buttons.add(apply);
    buttons.add(reset);
    rows.add(buttons, rest);
    rows.add(refusal, rest);
    rows.add(outcome, rest);
    int width = WIDTH_IN_DIGITS * rows.getFontMetrics(outcome.getFont()).charWidth('0');
    JScrollPane scrolling = new JScrollPane(new Column(rows));
    scrolling.setBorder(null);
    panel.setBorder(BorderFactory.createTitledBorder("Settings"));
    panel.setPreferredSize(new Dimension(width, 0));
    panel.add(scrolling);
  }

  JPanel panel() {
    return panel;
  }

  void select(PoolSnapshot pool) {
    objectName = pool.objectName();
    fields.forEach(field -> field.follow(pool));
    revert();
    outcome.setText("");
    suspend();
  }

  void update(PoolDetails latest) {
    details = latest;
    fields.forEach(field -> field.follow(latest.pool()));
    showState();
  }

  void suspend() {
    details = null;
    showState();
  }

  private void showState() {
    boolean anyWritable = false;
    for (SettingField field : fields) {
      boolean writable = details != null && details.isWritable(field.setting.attribute());
      anyWritable |= writable;
      field.editor.setEnabled(writable);
      field.label.setFont(
          field.label.getFont().deriveFont(field.isEdited() ? Font.BOLD : Font.PLAIN));
    }
    apply.setEnabled(anyWritable && !sending && !edited().isEmpty());
    reset.setEnabled(anyWritable && !sending);
    if (details != null && !anyWritable) {
      outcome.setText("This pool can be watched, but not changed.");
    }
  }

  private List<SettingField> edited() {
    return fields.stream().filter(SettingField::isEdited).collect(toList());
  }

  private void apply() {
    String pool = objectName;
    List<String> pairs = edited().stream().map(SettingField::pair).collect(toList());
    send(client -> client.apply(pool, pairs));
  }

  /** Drops the operator's entries, and their refusal. */
  private void revert() {
    fields.forEach(SettingField::revert);
    refusal.setVisible(false);
  }

  private void reset() {
    String pool = objectName;
    send(client -> client.reset(pool));
  }

  private void send(Poller.Request<List<String>> change) {
    String pool = objectName;
    refusal.setVisible(false);
    outcome.setText("");
    sending = true;
    showState();
    poller.send(
        change,
        moves -> finish(pool, () -> showMoves(moves)),
        failure -> finish(pool, () -> showRefusal(String.valueOf(failure.getMessage()))));
  }

  private void finish(String pool, Runnable showOutcome) {
    sending = false;
    if (pool.equals(objectName)) {
      showOutcome.run();
    }
    showState();
    onChanged.run();
  }

  private void showRefusal(String message) {
    Widgets.show(refusal, message);
    refusal.setVisible(true);
  }

  private void showMoves(List<String> moves) {
    revert();
    Widgets.show(outcome, moves.isEmpty() ? "No value changed." : String.join("\n", moves));
  }
}
