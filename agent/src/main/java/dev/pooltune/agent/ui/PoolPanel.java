package dev.pooltune.agent.ui;

import static dev.pooltune.agent.ui.Widgets.GAP;

import dev.pooltune.agent.client.Fields;
import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.Listing;
import dev.pooltune.agent.client.PoolDetails;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.core.support.HostText;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridLayout;
import java.awt.event.HierarchyEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;

/** The selected pool: its origin and diagnosis, its settings, and its charts, profile and lists. */
final class PoolPanel {
  private static final long[] SPAN_MILLIS = {History.SPAN_MILLIS, 3_600_000, 86_400_000};

  private final JPanel panel = new JPanel(new BorderLayout(GAP, GAP));
  private final JLabel name = Widgets.label(" ", Font.BOLD);
  private final JLabel origin = Widgets.label("", Font.PLAIN);
  private final JTextArea diagnosis = Widgets.paragraph("Diagnosis");
  private final ProfilePage profile = new ProfilePage();
  private final Map<Listing, JTextArea> listings = new EnumMap<>(Listing.class);
  private final JTextArea changes = Widgets.listing("Changes");
  private final JTextArea attributes = Widgets.listing("Attributes");
  private final List<JTextArea> textPages = new ArrayList<>();
  private final JComboBox<String> span =
      new JComboBox<>(new String[] {"Last 5 minutes", "Last hour", "Last 24 hours"});
  private final PoolChart times = new PoolChart("Times", Formats::duration, Gauge.WAIT, Gauge.RUN);
  private final List<PoolChart> charts =
      Arrays.asList(
          new PoolChart("Threads", Formats::decimal, Gauge.THREADS, Gauge.ACTIVE, Gauge.CORE),
          new PoolChart("Queue length", Formats::decimal, Gauge.QUEUED),
          times,
          new PoolChart("Rejections a second", Formats::decimal, Gauge.REJECTED));
  private final Poller poller;
  private final History history;
  private final SettingsForm form;
  private String objectName = "";
  private Fields series = new Fields(null);
  private long seriesMillis;
  private NavigableMap<Long, String> changesByTime = new TreeMap<>();

  /** Whether details are on their way. Running down the table then asks for no more of them. */
  private boolean fetching;

  private boolean fetchAgain;

  PoolPanel(Poller poller, History history) {
    this.poller = poller;
    this.history = history;
    form = new SettingsForm(poller, this::fetchDetails);
    panel.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, GAP, GAP));
    panel.setMinimumSize(new Dimension());
    panel.add(header(), BorderLayout.NORTH);
    panel.add(form.panel(), BorderLayout.WEST);
    panel.add(pages(), BorderLayout.CENTER);
    panel.addHierarchyListener(
        event -> {
          if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
            fetchDetails();
          }
        });
  }

  private JPanel header() {
    name.setFont(name.getFont().deriveFont(name.getFont().getSize2D() + 3));
    diagnosis.setOpaque(true);
    diagnosis.setRows(4);
    diagnosis.setBorder(BorderFactory.createEmptyBorder(3, GAP, 3, GAP));
    JPanel header = new JPanel(new BorderLayout(2 * GAP, GAP));
    header.add(name, BorderLayout.WEST);
    header.add(origin, BorderLayout.CENTER);
    header.add(new JScrollPane(diagnosis), BorderLayout.SOUTH);
    return header;
  }

  private JTabbedPane pages() {
    JPanel grid = new JPanel(new GridLayout(2, 2, 1, 1));
    charts.forEach(chart -> grid.add(chart.panel()));
    JTabbedPane pages = new JTabbedPane();
    span.getAccessibleContext().setAccessibleName("Span");
    span.addActionListener(event -> drawCharts());
    JPanel spanRow = new JPanel(new BorderLayout());
    spanRow.add(span, BorderLayout.EAST);
    JPanel chartPage = new JPanel(new BorderLayout());
    chartPage.add(grid, BorderLayout.CENTER);
    chartPage.add(spanRow, BorderLayout.SOUTH);
    pages.addTab("Charts", chartPage);
    pages.addTab("Profile", profile.page());
    for (Listing listing : Listing.values()) {
      listings.put(listing, Widgets.listing(listing.title()));
    }
    textPages.addAll(listings.values());
    textPages.addAll(Arrays.asList(changes, attributes));
    for (JTextArea text : textPages) {
      pages.addTab(text.getAccessibleContext().getAccessibleName(), new JScrollPane(text));
    }
    pages.addChangeListener(event -> fetchDetails());
    return pages;
  }

  JPanel panel() {
    return panel;
  }

  void select(PoolSnapshot pool) {
    objectName = pool.objectName();
    series = new Fields(null);
    changesByTime = new TreeMap<>();
    textPages.forEach(text -> text.setText(""));
    profile.showNotice("Sampling...");
    form.select(pool);
    show(pool);
  }

  /** Follows the selected pool in a fresh list of all pools. */
  void update(List<PoolSnapshot> pools) {
    for (PoolSnapshot pool : pools) {
      if (pool.objectName().equals(objectName)) {
        show(pool);
        return;
      }
    }
    showDiagnosis(
        objectName.isEmpty() ? "" : "This pool has ended.", Color.BLACK, Widgets.NOTICE_BACKGROUND);
    suspend();
  }

  /** Takes no changes until the pool answers again. */
  void suspend() {
    form.suspend();
  }

  private void show(PoolSnapshot pool) {
    name.setText(HostText.oneLine(pool.name()));
    String site = pool.text("CreationSite");
    origin.setText(HostText.oneLine("Engine: " + pool.text("Engine") + "    Created at: " + site));
    origin.setToolTipText(origin.getText());
    if (pool.isTroubled()) {
      showDiagnosis(pool.text("Diagnosis"), Widgets.ALARM, Widgets.ALARM_BACKGROUND);
    } else {
      showDiagnosis(pool.text("Diagnosis"), Widgets.CALM, Widgets.CALM_BACKGROUND);
    }
    drawCharts();
    fetchDetails();
  }

  private void showDiagnosis(String text, Color foreground, Color background) {
    diagnosis.setForeground(foreground);
    diagnosis.setBackground(background);
    Widgets.show(diagnosis, text);
  }

  private void drawCharts() {
    boolean kept = series.has("timesMillis");
    List<History.Sample> samples =
        kept
            ? History.of(series, SPAN_MILLIS[span.getSelectedIndex()], seriesMillis)
            : history.of(objectName);
    span.setEnabled(kept);
    times.setTitle(kept ? "Mean times" : "Last minute's p99");
    charts.forEach(chart -> chart.update(samples, changesByTime));
  }

  /** Asks only for what can be seen: taking the workers' stacks pauses the host. */
  private void fetchDetails() {
    fetchAgain = fetching;
    if (fetching || objectName.isEmpty() || !panel.isShowing()) {
      return;
    }
    fetching = true;
    String asked = objectName;
    if (span.isShowing()) {
      fetchPage(client -> client.series(asked), this::keepSeries);
    }
    if (profile.page().isShowing()) {
      fetchPage(client -> client.profile(asked), profile::show);
    }
    listings.forEach(
        (listing, text) -> {
          if (text.isShowing()) {
            fetchPage(
                client -> listing.forPeople(client.list(asked, listing)),
                entries -> list(text, entries, ""));
          }
        });
    poller.send(
        client -> client.details(asked),
        details -> {
          if (asked.equals(objectName)) {
            showDetails(details);
          }
          finishFetch();
        },
        // The next list of all pools tells whether the pool or the connection is gone.
        failure -> finishFetch());
  }

  private <T> void fetchPage(Poller.Request<T> request, Consumer<T> show) {
    String asked = objectName;
    poller.send(
        request,
        answer -> {
          if (asked.equals(objectName)) {
            show.accept(answer);
          }
        },
        // The request for details follows, and fails too.
        failure -> {});
  }

  /** The details come next, and have it drawn. */
  private void keepSeries(Fields latest) {
    series = latest;
    seriesMillis = System.currentTimeMillis();
  }

  private void finishFetch() {
    fetching = false;
    if (fetchAgain) {
      fetchDetails();
    }
  }

  private void showDetails(PoolDetails details) {
    form.update(details);
    list(changes, details.changes(), "No setting has been changed.");
    list(attributes, details.attributeLines(), "");
    changesByTime = details.changesByTime();
    drawCharts();
  }

  private static void list(JTextArea listing, List<String> entries, String whenEmpty) {
    Widgets.show(listing, entries.isEmpty() ? whenEmpty : String.join("\n", entries));
  }
}
