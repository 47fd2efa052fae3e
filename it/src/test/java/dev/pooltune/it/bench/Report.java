package dev.pooltune.it.bench;

import dev.pooltune.it.bench.Row.Case;
import dev.pooltune.it.bench.Target.Rule;
import dev.pooltune.it.bench.Target.Verdict;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The results as Markdown: a summary with each row's worst case, then every case. */
final class Report {
  private final StringBuilder text = new StringBuilder();

  private Report() {}

  static String of(List<Results> all) throws IOException {
    Report report = new Report();
    report.text.append("Measured on ").append(machine()).append(".\n\n");
    report.header(List.of("Row", "JDK", "Target", "Result (worst case)", "Verdict"));
    all.forEach(report::summary);
    if (Chart.source(all).isPresent()) {
      report.text.append("\n![Throughput of empty tasks by worker count](" + Chart.FILE + ")\n");
    }
    all.stream().filter(results -> results.rounds() > 0).forEach(report::table);
    return report.text.toString();
  }

  static Verdict verdict(Results results) {
    return results.rounds() == 0 ? Verdict.FAIL : results.row.target().judge(worst(results));
  }

  private static Estimate worst(Results results) {
    Target target = results.row.target();
    if (target.rule() == Rule.GAIN) {
      return results.judged(results.row.cases());
    }
    int badDirection = target.rule() == Rule.RATIO_AT_LEAST || target.rule() == Rule.NONE ? -1 : 1;
    return results.row.cases().stream()
        .map(each -> results.judged(List.of(each)))
        .max(
            Comparator.comparing(target::judge)
                .thenComparingDouble(each -> badDirection * each.mean()))
        .orElseThrow();
  }

  private void summary(Results results) {
    Target target = results.row.target();
    List<Contender> contenders = results.row.contenders();
    String subject = target.isRatio() ? contenders.get(1).title : results.row.unit();
    line(
        List.of(
            results.row.title(),
            Integer.toString(results.jdk.feature()),
            target.rule().wording.formatted(number(target.limit())) + " " + subject,
            results.rounds() == 0 ? "could not be measured" : withInterval(worst(results), target),
            verdict(results).wording));
  }

  private void table(Results results) {
    Row row = results.row;
    text.append(
        "\n### %s, %s\n\nIn %s. Rounds: %s.\n\n"
            .formatted(row.title(), results.jdk, row.unit(), results.rounds()));
    List<Contender> contenders = row.contenders();
    List<String> columns = new ArrayList<>(List.of("Case"));
    contenders.forEach(contender -> columns.add(contender.title));
    Collections.addAll(columns, "Result", "Verdict");
    header(columns);
    boolean gain = row.target().rule() == Rule.GAIN;
    for (Case each : row.cases()) {
      figures(results, each.label(), List.of(each), !gain);
    }
    if (gain) {
      figures(results, "**geometric mean**", row.cases(), true);
    }
    if (contenders.size() > 2) {
      List<String> ratios = new ArrayList<>();
      for (Contender peer : contenders.subList(2, contenders.size())) {
        ratios.add(
            peer.title + " " + withInterval(results.against(row.cases(), peer), row.target()));
      }
      text.append("\nAgainst the peers: ").append(String.join("; ", ratios)).append(".\n");
    }
  }

  private void figures(Results results, String label, List<Case> cases, boolean judged) {
    List<String> cells = new ArrayList<>(List.of(label));
    for (Contender contender : results.row.contenders()) {
      cells.add(number(results.score(cases, contender).mean()));
    }
    Estimate result = results.judged(cases);
    cells.add(withInterval(result, results.row.target()));
    if (judged) {
      cells.add(results.row.target().judge(result).wording);
    } else {
      cells.add(result.mean() < 1 ? "**loss**" : "");
    }
    line(cells);
  }

  private void header(List<String> columns) {
    line(columns);
    line(Collections.nCopies(columns.size(), "---"));
  }

  private void line(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String withInterval(Estimate estimate, Target target) {
    String mean = number(estimate.mean()) + (target.isRatio() ? "x" : "");
    return estimate.hasInterval()
        ? mean + " (" + number(estimate.low()) + " to " + number(estimate.high()) + ")"
        : mean;
  }

  /** Three significant digits, or all those before the point. */
  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return "undefined";
    }
    return Math.abs(value) >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  static String machine() throws IOException {
    Path processors = Path.of("/proc/cpuinfo");
    List<String> facts = Files.exists(processors) ? Files.readAllLines(processors) : List.of();
    String model =
        facts.stream()
            .filter(fact -> fact.startsWith("model name"))
            .map(fact -> fact.substring(fact.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(System.getProperty("os.arch"));
    return "%s CPUs (%s) under %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(), model, System.getProperty("os.name"));
  }
}
