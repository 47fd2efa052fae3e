package dev.pooltune.agent.ui;

import static java.util.Comparator.comparingInt;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.ValueType;
import dev.pooltune.core.support.HostText;
import java.awt.Color;
import java.awt.Font;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextField;

/** One setting's editor. It follows the pool's value until the operator edits it. */
final class SettingField {
  final Setting setting;
  final JLabel label;
  final JComponent editor;

  private final Supplier<String> getter;
  private final Consumer<String> setter;
  private String current = "";

  private SettingField(
      Setting setting, JComponent editor, Supplier<String> getter, Consumer<String> setter) {
    this.setting = setting;
    this.editor = editor;
    this.getter = getter;
    this.setter = setter;
    label = Widgets.label(setting.label(), Font.PLAIN);
    label.setLabelFor(editor);
    editor.setToolTipText(setting.key());
  }

  /** The field that suits the setting's type. {@code onEdit} runs whenever its content changes. */
  static SettingField of(Setting setting, Runnable onEdit) {
    if (setting.type() == ValueType.FLAG) {
      return checkBox(setting, onEdit);
    }
    return setting.type().choices().isEmpty() ? text(setting, onEdit) : choice(setting, onEdit);
  }

  private static SettingField text(Setting setting, Runnable onEdit) {
    JTextField field = new JTextField();
    field.setDisabledTextColor(Color.GRAY);
    Widgets.onEdit(field, onEdit);
    return new SettingField(setting, field, field::getText, field::setText);
  }

  private static SettingField checkBox(Setting setting, Runnable onEdit) {
    JCheckBox box = new JCheckBox();
    box.addItemListener(event -> onEdit.run());
    return new SettingField(
        setting,
        box,
        () -> Boolean.toString(box.isSelected()),
        value -> box.setSelected(Boolean.parseBoolean(value)));
  }

  private static SettingField choice(Setting setting, Runnable onEdit) {
    List<String> choices = setting.type().choices();
    // The model, unlike the box, also takes a value that is not on offer: a custom handler's name.
    DefaultComboBoxModel<String> model = new DefaultComboBoxModel<>(choices.toArray(new String[0]));
    JComboBox<String> box = new JComboBox<>(model);
    if (box.getRenderer() instanceof JComponent) {
      Widgets.plain((JComponent) box.getRenderer());
    }
    box.setFont(box.getFont().deriveFont(Font.PLAIN));
    box.setPrototypeDisplayValue(Collections.max(choices, comparingInt(String::length)));
    box.addItemListener(event -> onEdit.run());
    return new SettingField(
        setting, box, () -> String.valueOf(model.getSelectedItem()), model::setSelectedItem);
  }

  /** Takes the pool's value, and shows it unless the operator has entered another. */
  void follow(PoolSnapshot pool) {
    boolean edited = isEdited();
    String latest = valueIn(pool);
    if (!latest.equals(current)) {
      current = latest;
      if (!edited) {
        setter.accept(current);
      }
    }
  }

  /** Drops the operator's entry. */
  void revert() {
    setter.accept(current);
  }

  boolean isEdited() {
    return !getter.get().trim().equals(current);
  }

  String pair() {
    return setting.key() + "=" + getter.get().trim();
  }

  private String valueIn(PoolSnapshot pool) {
    Object shown = pool.values().get(setting.attribute());
    if (shown == null || (shown instanceof Number && ((Number) shown).longValue() < 0)) {
      // A check box cannot show that its value is unknown, and would count as edited.
      return setting.type() == ValueType.FLAG ? "false" : Formats.count(Double.NaN);
    }
    return HostText.oneLine(setting.type().formatAttribute(shown));
  }
}
