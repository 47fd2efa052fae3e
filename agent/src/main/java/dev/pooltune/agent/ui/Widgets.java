package dev.pooltune.agent.ui;

import dev.pooltune.agent.client.Lines;
import java.awt.Color;
import java.awt.Font;
import java.awt.Insets;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.DefaultCaret;
import javax.swing.text.JTextComponent;

/** The tab's colours, and components that show text from the host as text, never as HTML. */
final class Widgets {
  static final int GAP = 6;
  static final Color ALARM = new Color(0xB3261E);
  static final Color ALARM_BACKGROUND = new Color(0xFDECEA);
  static final Color CALM = new Color(0x1B6E2D);
  static final Color CALM_BACKGROUND = new Color(0xEAF6EC);
  static final Color NOTICE_BACKGROUND = new Color(0xFFF4CE);

  private Widgets() {}

  /** Keeps a label or cell renderer from interpreting text that starts with an HTML tag. */
  static <T extends JComponent> T plain(T component) {
    component.putClientProperty("html.disable", true);
    return component;
  }

  static JLabel label(String text, int style) {
    JLabel label = plain(new JLabel());
    label.setFont(label.getFont().deriveFont(style));
    label.setText(text);
    return label;
  }

  /** Wrapping text that looks like a label, and can be copied. */
  static JTextArea paragraph(String name) {
    JTextArea text = readOnly(name);
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    text.setOpaque(false);
    text.setFont(UIManager.getFont("Label.font").deriveFont(Font.PLAIN));
    return text;
  }

  /** Text in fixed-width type. */
  static JTextArea listing(String name) {
    JTextArea text = readOnly(name);
    text.setMargin(new Insets(3, GAP, 3, GAP));
    text.setFont(new Font(Font.MONOSPACED, Font.PLAIN, text.getFont().getSize()));
    return text;
  }

  private static JTextArea readOnly(String name) {
    JTextArea text = new JTextArea();
    text.getAccessibleContext().setAccessibleName(name);
    text.setEditable(false);
    // Otherwise each refresh would scroll to the end.
    ((DefaultCaret) text.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    return text;
  }

  /** Shows text from the host. The same text again leaves the operator's selection alone. */
  static void show(JTextArea area, String text) {
    String safe = String.join("\n", Lines.of(text));
    if (!safe.equals(area.getText())) {
      area.setText(safe);
    }
  }

  static void onEdit(JTextComponent field, Runnable listener) {
    field
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                listener.run();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                listener.run();
              }

              @Override
              public void changedUpdate(DocumentEvent event) {}
            });
  }
}
