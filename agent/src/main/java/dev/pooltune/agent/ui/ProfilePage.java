package dev.pooltune.agent.ui;

import static dev.pooltune.agent.ui.Widgets.GAP;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Profile;
import dev.pooltune.agent.client.Profile.Share;
import dev.pooltune.core.support.HostText;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.GridLayout;
import java.util.List;
import java.util.StringJoiner;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;

/** Where a pool's time goes, as a bar behind each wait and each kind of task. */
final class ProfilePage {
  private static final int MOST_SHARES = 8;
  private static final Color WORKING = new Color(0xBFE3C6);
  private static final Color CONTENDING = new Color(0xF7C5BF);
  private static final Color NEUTRAL = new Color(0xC5DAF3);

  private final JPanel rows = new JPanel(new GridLayout(0, 1, 0, 3));
  private final JScrollPane page = new JScrollPane(new Column(rows));

  ProfilePage() {
    rows.getAccessibleContext().setAccessibleName("Profile");
    rows.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, GAP, GAP));
  }

  JComponent page() {
    return page;
  }

  void show(Profile profile) {
    if (profile.samples() == 0) {
      showNotice(profile.whyEmpty());
      return;
    }
    rows.removeAll();
    StringJoiner spoken = new StringJoiner(". ");
    addShares(Profile.BY_WAIT + " (" + profile.samples() + " samples)", profile.waits(), spoken);
    addShares(Profile.BY_TASK, profile.tasks(), spoken);
    refresh(spoken.toString());
  }

  void showNotice(String notice) {
    rows.removeAll();
    rows.add(Widgets.label(notice, Font.PLAIN));
    refresh(notice);
  }

  private void addShares(String title, List<Share> shares, StringJoiner spoken) {
    rows.add(Widgets.label(title, Font.BOLD));
    spoken.add(title);
    for (Share share : shares.subList(0, Math.min(shares.size(), MOST_SHARES))) {
      // Text that starts with a number is never taken for HTML, also not in the tool tip.
      String text = Formats.percent(share.fraction) + "  " + HostText.oneLine(share.label);
      rows.add(new Bar(share, text));
      spoken.add(text);
    }
  }

  private void refresh(String spoken) {
    rows.getAccessibleContext().setAccessibleDescription(spoken);
    rows.revalidate();
    rows.repaint();
  }

  private static Color colour(Share share) {
    switch (share.kind) {
      case "CPU":
        return WORKING;
      case "LOCK":
      case "SEMAPHORE":
      case "CONNECTION":
        return CONTENDING;
      default:
        return NEUTRAL;
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class Bar extends JPanel {
    private final Share share;

    Bar(Share share, String text) {
      super(new BorderLayout());
      this.share = share;
      JLabel label = Widgets.label(text, Font.PLAIN);
      label.setForeground(Color.BLACK);
      label.setBorder(BorderFactory.createEmptyBorder(3, GAP, 3, GAP));
      add(label);
      setBackground(Color.WHITE);
      setToolTipText(text);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
      super.paintComponent(graphics);
      graphics.setColor(colour(share));
      graphics.fillRect(0, 0, (int) Math.round(share.fraction * getWidth()), getHeight());
    }
  }
}
