package dev.pooltune.it.bench;

import dev.pooltune.it.bench.fork.SmallApplication;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.openjdk.jmh.util.ListStatistics;

/** The ways in which rows are measured. */
final class Probes {
  private static final Pattern CODE = Pattern.compile("(measure|shape|work|call)=\\w+");
  private static final int WARM_UP_MILLIS = 900;
  private static final int LEAST_WARM_UP_MILLIS = 300;
  private static final int LAUNCHES = 3;

  private Probes() {}

  static Probe jmh(Jdk jdk, Contender contender, Row row) throws IOException {
    return warmUp(new ForkProbe(contender, withFixedHeap(contender.launch(jdk))), row);
  }

  static Probe jmhOnOneCpu(Jdk jdk, Contender contender, Row row)
      throws IOException, InterruptedException {
    Launch launch = withFixedHeap(contender.launch(jdk)).flags("-XX:ActiveProcessorCount=1");
    ForkProbe probe = new ForkProbe(contender, launch);
    ProcessBuilder pin =
        new ProcessBuilder("taskset", "-apc", "0", Long.toString(probe.jvm.pid()))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    if (pin.start().waitFor() != 0) {
      throw new IOException("taskset could not confine the JVM to CPU 0");
    }
    return warmUp(probe, row);
  }

  static Probe footprint(Jdk jdk, Contender contender, Row row) throws IOException {
    return new ForkProbe(
        contender,
        contender.launch(jdk).flags("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1"));
  }

  /** The milliseconds that the contender's agent adds to a small application. */
  static Probe startUp(Jdk jdk, Contender contender, Row row) {
    return measured -> {
      ListStatistics added = new ListStatistics();
      for (int launch = 0; launch < LAUNCHES; launch++) {
        added.addValue(
            startUpMillis(contender.launch(jdk)) - startUpMillis(Contender.JDK.launch(jdk)));
      }
      return added.getPercentile(50);
    };
  }

  /** The seconds that the command line's {@code list} takes, its JVM's start included. */
  static Probe list(Jdk jdk, Contender contender, Row row) {
    return measured -> {
      try (ForkProbe host = new ForkProbe(contender, contender.launch(jdk).remoteJmx())) {
        double pools = host.measure(measured);
        String address = "127.0.0.1:" + host.jvm.jmxPort();
        long start = System.nanoTime();
        String table =
            Launch.on(jdk).startJar(Artifacts.AGENT_JAR, "list", address).finish().listOutput();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (table.lines().count() < pools) {
          throw new IOException("list left pools out:\n" + table);
        }
        return seconds;
      }
    };
  }

  private static double startUpMillis(Launch launch) throws IOException {
    long start = System.currentTimeMillis();
    try (ForkedJvm jvm = launch.start(SmallApplication.class)) {
      return (double) (Long.parseLong(jvm.awaitLine("")) - start);
    }
  }

  private static Launch withFixedHeap(Launch launch) {
    return launch.flags("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
  }

  private static Probe warmUp(ForkProbe probe, Row row) throws IOException {
    List<Row.Case> cases = casesWithNewCode(row);
    int millis = Math.max(LEAST_WARM_UP_MILLIS, WARM_UP_MILLIS / cases.size());
    // The second pass runs what the first had compiled, and recompiles what it had thrown out.
    for (int pass = 0; pass < 2; pass++) {
      for (Row.Case each : cases) {
        probe.ask(each.request() + " millis=1 warmUpMillis=" + millis);
      }
    }
    return probe;
  }

  /** The first case with each benchmark, kind of pool, task and call. */
  private static List<Row.Case> casesWithNewCode(Row row) {
    Set<String> seen = new HashSet<>();
    List<Row.Case> cases = new ArrayList<>();
    for (Row.Case each : row.cases()) {
      if (seen.addAll(CODE.matcher(each.request()).results().map(MatchResult::group).toList())) {
        cases.add(each);
      }
    }
    return cases;
  }
}
