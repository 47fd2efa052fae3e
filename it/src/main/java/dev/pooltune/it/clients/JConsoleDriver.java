package dev.pooltune.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;

/**
 * Runs the JDK's JConsole with the given arguments, and works its window by commands from standard
 * input: {@code ID|ACTION|NAME|VALUE}, answered by {@code ID|RESULT}. It finds a component as a
 * screen reader would, among those that show, by its accessible name.
 */
public final class JConsoleDriver {
  private static final String ABSENT = "(absent)";

  private JConsoleDriver() {}

  public static void main(String[] arguments) throws Exception {
    Class.forName("sun.tools.jconsole.JConsole")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\\|", -1);
      FutureTask<String> action = new FutureTask<>(() -> act(words[1], words[2], words[3]));
      SwingUtilities.invokeLater(action);
      System.out.println(words[0] + "|" + action.get().replace('\n', ' '));
    }
    System.exit(0);
  }

  private static String act(String action, String name, String value) {
    List<Component> showing = new ArrayList<>();
    for (Window window : Window.getWindows()) {
      collect(window, showing);
    }
    // Innermost first: a tab lends its title to the pane around the component of that name.
    Collections.reverse(showing);
    for (Component component : showing) {
      if (action.equals("open")) {
        if (component instanceof JTabbedPane && ((JTabbedPane) component).indexOfTab(name) >= 0) {
          JTabbedPane tabs = (JTabbedPane) component;
          tabs.setSelectedIndex(tabs.indexOfTab(name));
          return "done";
        }
      } else if (!(component instanceof JLabel) && name.equals(nameOf(component))) {
        return act(action, component, value);
      }
    }
    return ABSENT;
  }

  private static String act(String action, Component component, String value) {
    if (action.equals("read")) {
      return component instanceof JTable ? rows((JTable) component) : text(component);
    } else if (!component.isEnabled()) {
      return "disabled";
    } else if (action.equals("type")) {
      ((JTextComponent) component).setText(value);
    } else if (action.equals("click")) {
      ((AbstractButton) component).doClick();
    } else if (action.equals("sort")) {
      JTable table = (JTable) component;
      table.getRowSorter().toggleSortOrder(table.getColumn(value).getModelIndex());
    }
    return "done";
  }

  /** The number of rows, then the name and status of the first, as they are drawn. */
  private static String rows(JTable table) {
    StringJoiner text = new StringJoiner(" ").add(table.getRowCount() + " rows:");
    for (int column = 0; column < 2 && table.getRowCount() > 0; column++) {
      text.add(text(table.prepareRenderer(table.getCellRenderer(0, column), 0, column)));
    }
    return text.toString();
  }

  private static String text(Component component) {
    if (component instanceof JLabel) {
      boolean isHtml = ((JComponent) component).getClientProperty("html") != null;
      return isHtml ? "(drawn as HTML)" : ((JLabel) component).getText();
    } else if (component instanceof JTextComponent) {
      return ((JTextComponent) component).getText();
    }
    return String.valueOf(component.getAccessibleContext().getAccessibleDescription());
  }

  private static String nameOf(Component component) {
    return component instanceof JComponent && component.getAccessibleContext() != null
        ? component.getAccessibleContext().getAccessibleName()
        : null;
  }

  private static void collect(Component component, List<Component> showing) {
    if (component.isShowing()) {
      showing.add(component);
      if (component instanceof Container) {
        for (Component child : ((Container) component).getComponents()) {
          collect(child, showing);
        }
      }
    }
  }
}
