package dev.pooltune.it.bench;

import dev.pooltune.it.bench.Target.Verdict;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import joptsimple.OptionException;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import joptsimple.OptionSpec;

/** Runs the benchmarks. Exits with 0 if every target holds, 1 if not, and 2 on a bad argument. */
public final class Bench {
  private static final Path OUTPUT = Artifacts.TARGET.resolve("bench");
  private static final Path DOCS = Artifacts.TARGET.resolve("../../docs").normalize();
  private static final String RESULTS_HEADING = "\n## Results\n";

  private final OptionParser parser = new OptionParser(false);
  private final OptionSpec<String> rowNames =
      parser.accepts("rows", "Only these rows").withRequiredArg().withValuesSeparatedBy(',');
  private final OptionSpec<Integer> features =
      parser
          .accepts("jdks", "These JDKs (default: this one, and 25 if JDK25_HOME is set)")
          .withRequiredArg()
          .ofType(Integer.class)
          .withValuesSeparatedBy(',');
  private final OptionSpec<Integer> rounds =
      parser
          .accepts(
              "rounds",
              "Forks for each row and contender (default: 5 on the first JDK, 3 on others)")
          .withRequiredArg()
          .ofType(Integer.class);
  private final OptionSpec<Void> full =
      parser.accepts("full", "Every combination; takes many hours");
  private final OptionSpec<Void> publish =
      parser.accepts("publish", "Replace the results in docs/performance.md, or auto-size.md");
  private final OptionSpec<Void> help = parser.accepts("help", "Show this text").forHelp();

  private Bench() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try {
      System.exit(new Bench().run(arguments) ? 0 : 1);
    } catch (OptionException | IllegalArgumentException e) {
      System.err.println(e.getMessage() + " (see --help)");
      System.exit(2);
    }
  }

  private boolean run(String[] arguments) throws IOException, InterruptedException {
    OptionSet options = parser.parse(arguments);
    if (options.has(help)) {
      parser.printHelpOn(System.out);
      System.out.println("Rows: " + knownRows());
      System.out.println("Each only on its own: " + SizingRow.NAME + ", " + SizingRow.PRACTICE);
      return true;
    }
    if (!options.nonOptionArguments().isEmpty()) {
      throw new IllegalArgumentException("Unexpected " + options.nonOptionArguments());
    }
    if (options.has(rounds) && options.valueOf(rounds) < 1) {
      throw new IllegalArgumentException("--rounds must be at least 1");
    }
    List<String> wanted = options.valuesOf(rowNames);
    if (wanted.equals(List.of(SizingRow.NAME)) || wanted.equals(List.of(SizingRow.PRACTICE))) {
      return sizing(wanted.contains(SizingRow.PRACTICE), options.has(publish));
    }
    List<Results> all = new ArrayList<>();
    boolean complete = true;
    for (Jdk jdk : jdks(options)) {
      boolean first = all.isEmpty();
      List<Results> ofJdk =
          rows(options, first).stream()
              .filter(row -> jdk.feature() >= 21 || !row.name().startsWith("virtual-"))
              .map(row -> new Results(jdk, row))
              .toList();
      all.addAll(ofJdk);
      int roundCount = options.has(rounds) ? options.valueOf(rounds) : (first ? 5 : 3);
      for (int round = 1; round <= roundCount; round++) {
        for (Results results : ofJdk) {
          if (round == 1
              || !List.of(Plan.MEASURED_ONCE, "virtual-heap").contains(results.row.name())) {
            complete &= measure(results, round);
          }
        }
        // A run that is cut short keeps the rounds that it has finished.
        write(all, OUTPUT, "");
      }
    }
    if (options.has(publish)) {
      String page = Files.readString(DOCS.resolve("performance.md"));
      write(all, DOCS, page.split(RESULTS_HEADING, 2)[0] + RESULTS_HEADING + "\n");
    }
    System.out.println("\n" + Report.of(all) + "\nWritten to " + OUTPUT);
    return complete
        && all.stream()
            .map(Report::verdict)
            .noneMatch(List.of(Verdict.FAIL, Verdict.UNCONFIRMED)::contains);
  }

  /** This row has targets and a page of its own. */
  private static boolean sizing(boolean practice, boolean publishes) throws IOException {
    SizingRow row = new SizingRow(practice);
    System.out.println(row.text());
    if (publishes && !practice) {
      Path page = DOCS.resolve("auto-size.md");
      String preface = Files.readString(page).split(RESULTS_HEADING, 2)[0];
      Files.writeString(page, preface + RESULTS_HEADING + "\n" + row.text());
    }
    return row.holds();
  }

  /** A row that breaks is reported, and does not cost the rest of the run. */
  private static boolean measure(Results results, int round) throws InterruptedException {
    System.out.print(results.jdk + ", round " + round + ", " + results.row.name() + ": ");
    long start = System.nanoTime();
    try {
      results.measureRound();
      System.out.println(Math.round((System.nanoTime() - start) / 1e9) + " s");
      return true;
    } catch (IOException | RuntimeException | AssertionError e) {
      System.out.println("could not be measured: " + e);
      return false;
    }
  }

  private static void write(List<Results> all, Path folder, String preface) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve("performance.md"), preface + Report.of(all));
    Optional<Results> charted = Chart.source(all);
    if (charted.isPresent()) {
      Chart.draw(charted.get(), folder);
    }
  }

  private List<Jdk> jdks(OptionSet options) {
    if (!options.has(features)) {
      return Stream.concat(Stream.of(Jdk.current()), Jdk.between(25, 25).stream())
          .distinct()
          .toList();
    }
    return options.valuesOf(features).stream().map(Bench::jdk).toList();
  }

  private static Jdk jdk(int feature) {
    return Jdk.between(Math.max(17, feature), feature).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "No JDK "
                        + feature
                        + ": it must be 17 or later, and JDK"
                        + feature
                        + "_HOME must be set"));
  }

  /** Unless more is asked for, costs are measured on the first JDK only. */
  private List<Row> rows(OptionSet options, boolean firstJdk) {
    List<String> wanted = options.valuesOf(rowNames);
    if (!knownRows().containsAll(wanted)) {
      throw new IllegalArgumentException(
          "Unknown row in " + wanted + "; choose from " + knownRows());
    }
    boolean everything = options.has(full);
    if (!wanted.isEmpty()) {
      return allRows(everything).filter(row -> wanted.contains(row.name())).toList();
    }
    return firstJdk || everything
        ? allRows(everything).toList()
        : Stream.concat(Plan.speed(false).stream(), Plan.virtual(false).stream()).toList();
  }

  private static List<String> knownRows() {
    return allRows(false).map(Row::name).toList();
  }

  private static Stream<Row> allRows(boolean full) {
    return Stream.of(Plan.speed(full), Plan.cost(full), Plan.virtual(full)).flatMap(List::stream);
  }
}
