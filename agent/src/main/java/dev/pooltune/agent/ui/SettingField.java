package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.support.HostText;
import java.awt.Color;
import java.awt.Font;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.JTextField;

/** One setting's editor. It follows the pool's value until the operator edits it. */
final class SettingField {
  final String attribute;
  final JLabel label;
  final JComponent editor;
  final JTextArea refusal;

  private final String key;
  private final Function<PoolSnapshot, String> poolValue;
  private final Supplier<String> getter;
  private final Consumer<String> setter;
  private String current = "";

  private SettingField(
      Setting setting,
      String attribute,
      String title,
      Function<PoolSnapshot, String> poolValue,
      JComponent editor,
      Supplier<String> getter,
      Consumer<String> setter) {
    this.key = setting.key();
    this.attribute = attribute;
    this.poolValue = poolValue;
    this.editor = editor;
    this.getter = getter;
    this.setter = setter;
    label = Widgets.label(title, Font.PLAIN);
    label.setLabelFor(editor);
    editor.setToolTipText(key);
    refusal = Widgets.paragraph(title + " refusal");
    refusal.setForeground(Widgets.ALARM);
    refusal.setVisible(false);
  }

  /** A field for each setting. {@code onEdit} runs whenever an editor's content changes. */
  static List<SettingField> all(Runnable onEdit) {
    return Arrays.asList(
        limit(Setting.CORE_POOL_SIZE, "CorePoolSize", "Core size", onEdit),
        limit(Setting.MAXIMUM_POOL_SIZE, "MaximumPoolSize", "Maximum size", onEdit),
        limit(Setting.QUEUE_CAPACITY, "QueueCapacity", "Queue capacity", onEdit),
        text(
            Setting.KEEP_ALIVE_TIME,
            "KeepAliveTimeMillis",
            "Keep-alive",
            SettingField::keepAlive,
            onEdit),
        coreTimeOut(onEdit),
        policy(onEdit));
  }

  private static SettingField limit(
      Setting setting, String attribute, String title, Runnable onEdit) {
    return text(setting, attribute, title, pool -> Formats.limit(pool.number(attribute)), onEdit);
  }

  /** Exact, and with its unit, which shows the operator that one is wanted. */
  private static String keepAlive(PoolSnapshot pool) {
    double millis = pool.number("KeepAliveTimeMillis");
    if (Double.isNaN(millis)) {
      return Formats.count(millis);
    }
    return millis % 1000 == 0 ? Formats.count(millis / 1000) + "s" : Formats.count(millis) + "ms";
  }

  private static SettingField text(
      Setting setting,
      String attribute,
      String title,
      Function<PoolSnapshot, String> poolValue,
      Runnable onEdit) {
    JTextField field = new JTextField();
    field.setDisabledTextColor(Color.GRAY);
    Widgets.onEdit(field, onEdit);
    return new SettingField(
        setting, attribute, title, poolValue, field, field::getText, field::setText);
  }

  private static SettingField coreTimeOut(Runnable onEdit) {
    String attribute = "AllowCoreThreadTimeOut";
    JCheckBox box = new JCheckBox();
    box.addItemListener(event -> onEdit.run());
    return new SettingField(
        Setting.ALLOW_CORE_THREAD_TIME_OUT,
        attribute,
        "Core time-out",
        pool -> Boolean.toString(Boolean.parseBoolean(pool.text(attribute))),
        box,
        () -> Boolean.toString(box.isSelected()),
        value -> box.setSelected(Boolean.parseBoolean(value)));
  }

  private static SettingField policy(Runnable onEdit) {
    String attribute = "RejectionPolicy";
    // The model, unlike the box, also takes a value that is not on offer: a custom handler's name.
    DefaultComboBoxModel<String> choice =
        new DefaultComboBoxModel<>(
            new String[] {"Abort", "CallerRuns", "Discard", "DiscardOldest"});
    JComboBox<String> box = new JComboBox<>(choice);
    if (box.getRenderer() instanceof JComponent) {
      Widgets.plain((JComponent) box.getRenderer());
    }
    box.setFont(box.getFont().deriveFont(Font.PLAIN));
    box.setPrototypeDisplayValue("DiscardOldest");
    box.addItemListener(event -> onEdit.run());
    return new SettingField(
        Setting.REJECTION_POLICY,
        attribute,
        "Rejection policy",
        pool -> HostText.oneLine(pool.text(attribute)),
        box,
        () -> String.valueOf(choice.getSelectedItem()),
        choice::setSelectedItem);
  }

  /** Takes the pool's value, and shows it unless the operator has entered another. */
  void follow(PoolSnapshot pool) {
    boolean edited = isEdited();
    String latest = poolValue.apply(pool);
    if (!latest.equals(current)) {
      current = latest;
      if (!edited) {
        setter.accept(current);
      }
    }
  }

  /** Drops the operator's entry and its refusal. */
  void revert() {
    setter.accept(current);
    refusal.setVisible(false);
  }

  boolean isEdited() {
    return !getter.get().trim().equals(current);
  }

  String pair() {
    return key + "=" + getter.get().trim();
  }

  /** Where a message first speaks of this setting, or the largest int if it does not. */
  int positionIn(String message) {
    int position = message.toLowerCase(Locale.ROOT).indexOf(key.toLowerCase(Locale.ROOT));
    return position < 0 ? Integer.MAX_VALUE : position;
  }
}
