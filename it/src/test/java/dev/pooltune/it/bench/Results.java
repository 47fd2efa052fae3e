package dev.pooltune.it.bench;

import dev.pooltune.it.bench.Row.Case;
import dev.pooltune.it.harness.Jdk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** One row's measurements on one JDK. */
final class Results {
  private record Cell(Case measured, Contender contender) {}

  final Jdk jdk;
  final Row row;
  private final List<Map<Cell, Double>> rounds = new ArrayList<>();

  Results(Jdk jdk, Row row) {
    this.jdk = jdk;
    this.row = row;
  }

  int rounds() {
    return rounds.size();
  }

  /** Starts a JVM for each contender; they take turns at each case, so drift hits them alike. */
  void measureRound() throws IOException, InterruptedException {
    Map<Contender, Probe> probes = new EnumMap<>(Contender.class);
    try {
      List<Contender> order = new ArrayList<>(row.contenders());
      if (rounds.size() % 2 == 1) {
        Collections.reverse(order);
      }
      for (Contender contender : order) {
        probes.put(contender, row.probes().open(jdk, contender, row));
      }
      Map<Cell, Double> round = new HashMap<>();
      for (Case measured : row.cases()) {
        for (Contender contender : order) {
          round.put(new Cell(measured, contender), probes.get(contender).measure(measured));
        }
      }
      rounds.add(round);
    } finally {
      probes.values().forEach(Probe::close);
    }
  }

  /** A contender's own figure over the given cases. */
  Estimate score(List<Case> cases, Contender contender) {
    return estimate(round -> score(round, cases, contender));
  }

  /** Ours against another contender, paired within each round. */
  Estimate against(List<Case> cases, Contender other) {
    return estimate(
        round -> {
          double ours = score(round, cases, row.contenders().get(0));
          double theirs = score(round, cases, other);
          return row.target().isRatio() ? ours / theirs : ours - theirs;
        });
  }

  /** The figure that the row's target is about. */
  Estimate judged(List<Case> cases) {
    List<Contender> contenders = row.contenders();
    return contenders.size() == 1
        ? score(cases, contenders.get(0))
        : against(cases, contenders.get(1));
  }

  private double score(Map<Cell, Double> round, List<Case> cases, Contender contender) {
    return average(
            cases.stream().mapToDouble(each -> round.get(new Cell(each, contender))).toArray())
        .mean();
  }

  private Estimate estimate(ToDoubleFunction<Map<Cell, Double>> figure) {
    return average(rounds.stream().mapToDouble(figure).toArray());
  }

  private Estimate average(double[] samples) {
    return row.target().isRatio() ? Estimate.geometric(samples) : Estimate.arithmetic(samples);
  }
}
