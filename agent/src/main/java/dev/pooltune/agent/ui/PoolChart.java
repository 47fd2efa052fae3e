package dev.pooltune.agent.ui;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.ui.History.Sample;
import dev.pooltune.core.support.HostText;
import java.awt.BasicStroke;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleFunction;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.ToolTipManager;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.AnnotationLine;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A live chart of a few gauges, with a dashed line at each change of a setting. */
final class PoolChart {
  private static final Color[] LINE_COLOURS = {
    new Color(0x1565C0), new Color(0xD9640A), new Color(0x6B6B6B)
  };
  private static final Color MARK_COLOUR = new Color(0x7B1FA2);
  private static final long SHORTEST_SPAN_MILLIS = 60_000;
  private static final double HEADROOM = 1.1;
  private static final double LOWEST_TOP = 4;
  private static final int MARK_REACH_PIXELS = 8;

  private final JPanel panel = new JPanel(new BorderLayout());
  private final JLabel heading;
  private final Plot plot = new Plot();
  private final DoubleFunction<String> format;
  private final List<Gauge> gauges;
  private final List<JLabel> legend = new ArrayList<>();

  PoolChart(String title, DoubleFunction<String> format, Gauge... gauges) {
    this.format = format;
    this.gauges = Arrays.asList(gauges);
    heading = Widgets.label(title, Font.BOLD);
    heading.setForeground(Color.DARK_GRAY);
    Box header = Box.createHorizontalBox();
    header.add(heading);
    header.add(Box.createHorizontalGlue());
    for (int line = 0; line < gauges.length; line++) {
      JLabel entry = Widgets.label("", Font.PLAIN);
      entry.setForeground(LINE_COLOURS[line]);
      legend.add(entry);
      header.add(Box.createHorizontalStrut(Widgets.GAP));
      header.add(entry);
    }
    header.setBorder(BorderFactory.createEmptyBorder(3, Widgets.GAP, 0, Widgets.GAP));
    panel.setBackground(Color.WHITE);
    panel.setPreferredSize(new Dimension(200, 120));
    panel.getAccessibleContext().setAccessibleName(title);
    panel.add(header, BorderLayout.NORTH);
    panel.add(plot, BorderLayout.CENTER);
    ToolTipManager.sharedInstance().registerComponent(plot);
  }

  /** Loads the chart library, which would otherwise stall the event thread at the first paint. */
  static void warmUp() {
    XYChart chart = emptyChart(Formats::decimal, SECONDS);
    chart.addSeries("warm-up", new double[] {0, 1}, new double[] {0, 1});
    Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
    chart.paint(graphics, 200, 120);
    graphics.dispose();
  }

  JPanel panel() {
    return panel;
  }

  void setTitle(String title) {
    heading.setText(title);
  }

  /** Draws the samples, and marks the changes, which are descriptions by their times. */
  void update(List<Sample> samples, NavigableMap<Long, String> changes) {
    if (samples.isEmpty()) {
      return;
    }
    long now = samples.get(samples.size() - 1).timeMillis;
    long span = Math.max(now - samples.get(0).timeMillis, SHORTEST_SPAN_MILLIS);
    // Round numbers of seconds are no round minutes or hours.
    TimeUnit unit =
        span > HOURS.toMillis(3) ? HOURS : span > MINUTES.toMillis(10) ? MINUTES : SECONDS;
    double unitMillis = (double) unit.toMillis(1);
    double[] times =
        samples.stream().mapToDouble(at -> (at.timeMillis - now) / unitMillis).toArray();
    XYChart chart = emptyChart(format, unit);
    double highest = 0;
    for (int line = 0; line < gauges.size(); line++) {
      Gauge gauge = gauges.get(line);
      double[] values = values(samples, gauge);
      String name = gauges.size() == 1 ? "" : gauge.title().replace(" p99", "") + " ";
      legend.get(line).setText(name + format.apply(values[values.length - 1]));
      highest = Arrays.stream(values).filter(Double::isFinite).reduce(highest, Math::max);
      chart
          .addSeries(gauge.title(), times, values)
          .setMarker(SeriesMarkers.NONE)
          .setLineColor(LINE_COLOURS[line])
          // Earlier lines are wider, so that they show from under later ones with equal values.
          .setLineStyle(new BasicStroke(gauges.size() == 1 ? 2 : 1.2f * (gauges.size() - line)));
    }
    chart.getStyler().setXAxisMin(-span / unitMillis).setXAxisMax(0.0);
    chart.getStyler().setYAxisMin(0.0).setYAxisMax(Math.max(LOWEST_TOP, highest * HEADROOM));
    Map<Double, String> marks = new TreeMap<>();
    changes
        .tailMap(now - span)
        // A change that is newer than the last sample is marked at the edge.
        .forEach((time, change) -> marks.put(Math.min(0, (time - now) / unitMillis), change));
    marks.keySet().forEach(time -> chart.addAnnotation(new AnnotationLine(time, true, false)));
    plot.show(chart, marks);
    describe(marks.values());
  }

  /** Gives a screen reader what the picture says: the latest values and the marked changes. */
  private void describe(Collection<String> changes) {
    StringJoiner description = new StringJoiner(". ");
    legend.forEach(entry -> description.add(entry.getText()));
    changes.forEach(change -> description.add(markText(change)));
    panel.getAccessibleContext().setAccessibleDescription(description.toString());
  }

  /** Its fixed start also keeps a tool tip from taking it for HTML. */
  private static String markText(String change) {
    return "Changed: " + HostText.oneLine(change);
  }

  /** The gauge's values. Rejections are counted, so they are drawn as the count's rise a second. */
  static double[] values(List<Sample> samples, Gauge gauge) {
    double[] values = samples.stream().mapToDouble(sample -> sample.value(gauge)).toArray();
    if (gauge == Gauge.REJECTED) {
      for (int index = values.length - 1; index > 0; index--) {
        long millis = samples.get(index).timeMillis - samples.get(index - 1).timeMillis;
        values[index] = Math.max(0, values[index] - values[index - 1]) * 1e3 / Math.max(1, millis);
      }
      values[0] = Double.NaN;
    }
    return values;
  }

  private static XYChart emptyChart(DoubleFunction<String> format, TimeUnit unit) {
    XYChart chart = new XYChart(1, 1);
    XYStyler style = chart.getStyler();
    style.setLegendVisible(false).setChartTitleVisible(false).setChartPadding(Widgets.GAP);
    style.setChartBackgroundColor(Color.WHITE).setPlotBorderVisible(false);
    style.setPlotContentSize(0.95);
    style.setAnnotationLineColor(MARK_COLOUR);
    style.setAnnotationLineStroke(
        new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 0, new float[] {4}, 0));
    style.setPlotGridLinesColor(new Color(0xE6E6E6)).setPlotGridLinesStroke(new BasicStroke(1));
    style
        .setAxisTitlesVisible(false)
        .setAxisTicksLineVisible(false)
        .setPlotTicksMarksVisible(false);
    style.setAxisTickLabelsFont(new Font(Font.SANS_SERIF, Font.PLAIN, 10));
    style.setXAxisTickMarkSpacingHint(50).setYAxisTickMarkSpacingHint(25);
    // XChart tries ticks beyond both ends of an axis too, and loops until all their labels differ.
    style.setxAxisTickLabelsFormattingFunction(
        time ->
            time == 0
                ? "now"
                : Formats.decimal(time) + Character.toLowerCase(unit.name().charAt(0)));
    style.setyAxisTickLabelsFormattingFunction(format::apply);
    return chart;
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class Plot extends JComponent {
    private @Nullable XYChart chart;
    private Map<Double, String> marks = Collections.emptyMap();

    void show(XYChart latest, Map<Double, String> latestMarks) {
      chart = latest;
      marks = latestMarks;
      repaint();
    }

    @Override
    protected void paintComponent(Graphics graphics) {
      if (chart != null) {
        Graphics2D copy = (Graphics2D) graphics.create();
        chart.paint(copy, getWidth(), getHeight());
        copy.dispose();
      }
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
      StringJoiner near = new StringJoiner("; ");
      for (Map.Entry<Double, String> mark : marks.entrySet()) {
        if (chart != null
            && Math.abs(chart.getScreenXFromChart(mark.getKey()) - event.getX())
                < MARK_REACH_PIXELS) {
          near.add(mark.getValue());
        }
      }
      return near.length() == 0 ? null : markText(near.toString());
    }
  }
}
