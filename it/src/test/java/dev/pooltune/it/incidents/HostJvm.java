package dev.pooltune.it.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;

/** A forked {@link ScenarioHost} under the packaged agent, as the test sees it. */
final class HostJvm implements AutoCloseable {
  private static final Pattern STACK_PAUSE =
      Pattern.compile("Safepoint \"(?:ThreadDump|FindDeadlocks)\".* Total: (\\d+) ns");

  private final ForkedJvm jvm;
  private final Path safepointLog;
  private Jmx jmx;

  /** A line of the host's: a scenario's onset, or a finding of the pool {@code subject}. */
  record Event(long millis, String subject, String text) {}

  HostJvm(Path folder, Class<?> scenarios, List<String> names, String... flags) throws IOException {
    safepointLog = Files.createTempFile(folder, "safepoints", ".log");
    List<Path> libraries = new ArrayList<>(Artifacts.dependencies(""));
    libraries.removeAll(Artifacts.dependencies("pooltune-", "spring-boot-jetty", "jetty-"));
    List<String> arguments = new ArrayList<>(names);
    arguments.add(0, scenarios.getName());
    // On JDK 17 every stack that is read is a line in the safepoint log.
    jvm =
        Launch.on(Jdk.between(17, 17).stream().findFirst().orElse(Jdk.current()))
            .agent()
            .remoteJmx()
            .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m")
            .flags("-Xlog:safepoint:file=" + safepointLog, "-Djava.io.tmpdir=" + folder)
            .flags(flags)
            .classPath(List.of(Artifacts.TEST_CLASSES))
            .classPath(libraries)
            .start(ScenarioHost.class, arguments.toArray(String[]::new));
  }

  void connect() throws IOException {
    jvm.awaitLine("ready");
    jmx = jvm.connect();
  }

  void begin() throws IOException {
    jvm.send("begin");
  }

  /** Waits until the scenario has been set up, and returns when that was. */
  long awaitOnset(String scenario) {
    return Patience.await()
        .pollInterval(Duration.ofMillis(500))
        .failFast(() -> assertThat(jvm.err()).doesNotContain("InvocationTargetException"))
        .until(
            () -> events("onset").filter(event -> event.subject.equals(scenario)).findFirst(),
            Optional::isPresent)
        .orElseThrow()
        .millis;
  }

  /** The findings that have begun in the pools that {@link #pools} gives for this name. */
  List<Event> findings(String name) {
    return events("finding").filter(event -> belongsTo(name, event.subject)).toList();
  }

  /** The pool with this name, then those whose names go on from it with a hyphen. */
  List<Jmx.Bean> pools(String name) throws IOException, JMException {
    List<Jmx.Bean> pools = new ArrayList<>();
    for (String pool : jmx.poolNames()) {
      if (belongsTo(name, pool)) {
        pools.add(jmx.pool(pool));
      }
    }
    return pools;
  }

  Jmx.Bean pool(String name) {
    return Patience.await()
        .alias("a pool named " + name)
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofSeconds(30))
        .until(() -> pools(name), pools -> !pools.isEmpty())
        .get(0);
  }

  /** How long the JVM has stood still each time that it read stacks. */
  List<Duration> stackPauses() throws IOException {
    return STACK_PAUSE
        .matcher(Files.readString(safepointLog))
        .results()
        .map(pause -> Duration.ofNanos(Long.parseLong(pause.group(1))))
        .toList();
  }

  void signal(String signal) throws IOException {
    new ForkedJvm(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + jvm.pid()), 0)
        .finish()
        .cleanOutput();
  }

  private static boolean belongsTo(String name, String pool) {
    return pool.equals(name) || pool.startsWith(name + "-");
  }

  private Stream<Event> events(String kind) {
    String out = jvm.out();
    return out.substring(0, out.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> line.startsWith(kind + "|"))
        .map(line -> line.split("\\|", 4))
        .map(fields -> new Event(Long.parseLong(fields[1]), fields[2], fields[3]));
  }

  @Override
  public void close() {
    try (jvm) {
      if (jmx != null) {
        jmx.close();
      }
    } catch (IOException ignored) {
      // The JVM has gone already.
    }
  }
}
