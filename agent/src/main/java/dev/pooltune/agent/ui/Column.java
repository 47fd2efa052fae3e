package dev.pooltune.agent.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Rectangle;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.Scrollable;

/** Content for a scroll pane that takes the pane's width, so that its text wraps. */
@SuppressWarnings("serial") // Never serialized.
final class Column extends JPanel implements Scrollable {
  private static final int SCROLL_STEP_PIXELS = 16;

  Column(JComponent content) {
    super(new BorderLayout());
    add(content, BorderLayout.NORTH);
  }

  @Override
  public Dimension getPreferredScrollableViewportSize() {
    return getPreferredSize();
  }

  @Override
  public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
    return SCROLL_STEP_PIXELS;
  }

  @Override
  public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
    return visible.height;
  }

  @Override
  public boolean getScrollableTracksViewportWidth() {
    return true;
  }

  @Override
  public boolean getScrollableTracksViewportHeight() {
    return false;
  }
}
