package dev.pooltune.it.bench;

import static dev.pooltune.it.bench.fork.SizingFork.FEWEST;
import static dev.pooltune.it.bench.fork.SizingFork.MOST;

import dev.pooltune.it.bench.fork.Load;
import dev.pooltune.it.bench.fork.SizingFork;
import dev.pooltune.it.bench.fork.SizingFork.Sizer;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Compares automatic sizing with fixed sizes and with Netflix's limits, all at the same time. */
final class SizingRow {
  static final String NAME = "sizing";
  static final String PRACTICE = "sizing-practice";

  /** How many loads run at once, in each contender's JVM. */
  private static final int TOGETHER = 4;

  /** A mean that is higher by no more than this factor is not clearly worse. */
  private static final double NOISE = 1.1;

  private record Outcome(double millis, double threads) {}

  private final boolean practice;
  private final List<Load> loads;
  private final Map<Sizer, List<Outcome>> outcomes = new EnumMap<>(Sizer.class);
  private final StringBuilder text = new StringBuilder();
  private boolean holds = true;

  SizingRow(boolean practice) throws IOException {
    this.practice = practice;
    loads = practice ? Load.forPractice() : Load.forReport();
    int together = practice ? loads.size() : TOGETHER;
    for (int first = 0; first < loads.size(); first += together) {
      measure(first, Math.min(first + together, loads.size()));
    }
    describe();
  }

  /** The results as Markdown. */
  String text() {
    return text.toString();
  }

  boolean holds() {
    return holds;
  }

  private void measure(int from, int to) throws IOException {
    Path settings = Artifacts.TARGET.resolve("sizing.properties");
    Files.writeString(settings, "*.autoSize=" + FEWEST + ".." + MOST + "\n");
    Map<Sizer, ForkedJvm> forks = new EnumMap<>(Sizer.class);
    try {
      for (Sizer sizer : Sizer.values()) {
        Launch launch =
            Launch.on(Jdk.current())
                .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .classPath(List.of(Artifacts.TEST_CLASSES))
                .classPath(Artifacts.dependencies("concurrency-limits", "slf4j-api"));
        forks.put(
            sizer,
            (sizer == Sizer.POOLTUNE ? launch.agent("config=" + settings) : launch)
                .start(SizingFork.class, sizer.name(), "" + practice, "" + from, "" + to));
      }
      for (Map.Entry<Sizer, ForkedJvm> fork : forks.entrySet()) {
        for (Load load : loads.subList(from, to)) {
          String[] words = fork.getValue().awaitLine(load.title() + "\t").split("\t", -1);
          outcomes
              .computeIfAbsent(fork.getKey(), sizer -> new ArrayList<>())
              .add(new Outcome(Double.parseDouble(words[1]), Double.parseDouble(words[2])));
        }
      }
    } finally {
      forks.values().forEach(ForkedJvm::close);
    }
  }

  private void describe() throws IOException {
    Sizer gradient = better(Sizer.GRADIENT2_BY_MEAN, Sizer.GRADIENT2_BY_TASK);
    Sizer vegas = better(Sizer.VEGAS_BY_MEAN, Sizer.VEGAS_BY_TASK);
    List<Sizer> shown =
        List.of(Sizer.POOLTUNE, Sizer.FIXED_START, Sizer.FIXED_BOUND, gradient, vegas);
    add(
        "Measured on %s, %s, in one run of %d s for each load.%n%n",
        Report.machine(), Jdk.current(), SizingFork.SECONDS);
    add(
        "| Mean time in ms (threads) | pooltune | %d threads | %d threads | Gradient2 | Vegas |%n",
        FEWEST, MOST);
    add("|---|---|---|---|---|---|%n");
    for (int load = 0; load < loads.size(); load++) {
      add("| %s |", loads.get(load).title());
      for (Sizer sizer : shown) {
        add(" %,.0f (%.0f) |", millis(sizer, load), outcomes.get(sizer).get(load).threads());
      }
      add("%n");
    }
    add("| **Geometric mean (mean threads)** |");
    shown.forEach(sizer -> add(" **%,.0f** (%.0f) |", score(sizer), threads(sizer)));
    add(
        "%n%nGradient2 did best when fed %s, and Vegas when fed %s.%n%n",
        feed(gradient), feed(vegas));

    double gain = score(better(gradient, vegas)) / score(Sizer.POOLTUNE);
    double behindBest =
        worst(load -> shown.stream().mapToDouble(sizer -> millis(sizer, load)).min().orElseThrow());
    double behindStart = worst(load -> millis(Sizer.FIXED_START, load));
    double share = threads(Sizer.POOLTUNE) / MOST;
    add("| Target | Result | Verdict |%n|---|---|---|%n");
    target("At least 2x better than the better of Gradient2 and Vegas", gain, gain >= 2);
    target("In no load more than 3x the best contender's time", behindBest, behindBest <= 3);
    target(
        "In no load clearly worse than leaving the pool alone", behindStart, behindStart <= NOISE);
    target("At most a third of the upper bound's threads", share, share <= 1.0 / 3);
  }

  private void target(String wording, double ratio, boolean met) {
    add("| %s | %.2fx | %s |%n", wording, ratio, met ? "pass" : "**fail**");
    holds &= met;
  }

  private double worst(IntToDoubleFunction reference) {
    return IntStream.range(0, loads.size())
        .mapToDouble(load -> millis(Sizer.POOLTUNE, load) / reference.applyAsDouble(load))
        .max()
        .orElseThrow();
  }

  private Sizer better(Sizer one, Sizer other) {
    return score(one) <= score(other) ? one : other;
  }

  private static String feed(Sizer peer) {
    return peer.name().endsWith("TASK") ? "each task's run time" : "the mean run time every 200 ms";
  }

  private double millis(Sizer sizer, int load) {
    return outcomes.get(sizer).get(load).millis();
  }

  private double score(Sizer sizer) {
    return Estimate.geometric(outcomes.get(sizer).stream().mapToDouble(Outcome::millis).toArray())
        .mean();
  }

  private double threads(Sizer sizer) {
    return outcomes.get(sizer).stream().mapToDouble(Outcome::threads).average().orElseThrow();
  }

  private void add(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values));
  }
}
