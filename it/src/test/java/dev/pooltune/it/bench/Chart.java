package dev.pooltune.it.bench;

import dev.pooltune.it.bench.Row.Case;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategoryChartBuilder;

/** Draws every contender's throughput by worker count. */
final class Chart {
  static final String FILE = "performance.png";

  private Chart() {}

  static Optional<Results> source(List<Results> all) {
    return all.stream()
        .filter(results -> results.row.name().equals(Plan.THROUGHPUT) && results.rounds() > 0)
        .findFirst();
  }

  static void draw(Results results, Path folder) throws IOException {
    CategoryChart chart =
        new CategoryChartBuilder()
            .width(900)
            .height(420)
            .title("Empty tasks, " + results.jdk + " (geometric mean over 1, 2 and 8 submitters)")
            .xAxisTitle("workers")
            .yAxisTitle(results.row.unit())
            .build();
    chart.getStyler().setPlotGridVerticalLinesVisible(false).setChartBackgroundColor(Color.WHITE);
    for (Contender contender : results.row.contenders()) {
      chart.addSeries(
          contender.title,
          Cases.WORKERS,
          Cases.WORKERS.stream()
              .map(workers -> results.score(casesWith(workers, results.row), contender).mean())
              .toList());
    }
    BitmapEncoder.saveBitmap(
        chart, folder.resolve(FILE).toString(), BitmapEncoder.BitmapFormat.PNG);
  }

  private static List<Case> casesWith(int workers, Row row) {
    return row.cases().stream()
        .filter(each -> each.request().contains(" workers=" + workers + " "))
        .toList();
  }
}
