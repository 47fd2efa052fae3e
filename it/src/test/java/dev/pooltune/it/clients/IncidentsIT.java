package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is left of an incident afterwards: the log, the commands' output and a flight recording. */
@Tag("slow")
class IncidentsIT {
  @TempDir private Path folder;

  @Test
  void aReadOnlyUserLearnsWhatHappenedToAPoolThatIsGone() throws Exception {
    Launch launch = Launch.on(Jdk.current()).agent();
    try (ForkedJvm host = Protected.jmx(launch, folder).start(Outage.class, "2000")) {
      awaitFinding(host, "orders: SATURATED began");
      awaitFinding(host, "FAILING began");
      Cli.run("set", host.pid(), "orders", "corePoolSize=3", PATIENT).cleanOutput();
      host.send("stop");
      awaitFinding(host, "orders: SATURATED ended");

      assertThat(host.findings())
          .anyMatch(
              line -> line.matches(".*orders: SATURATED began .*Outage.chargeCard.*CorePoolSize.*"))
          .anyMatch(
              line -> line.matches(".*orders: SATURATED ended .*, after .* Peak: .* queued.*"));
      assertThat(view(host, "incidents").cleanOutput()).contains(". orders: ", "SATURATED: ");
      JsonObject orders =
          Cli.strictJson(view(host, "incidents", "--json")).getAsJsonArray().asList().stream()
              .map(JsonElement::getAsJsonObject)
              .filter(incident -> incident.get("pool").getAsString().equals("orders"))
              .reduce((earlier, later) -> later)
              .orElseThrow();
      assertThat(orders.keySet()).contains("startMillis", "endMillis", "peak", "onset", "worst");
      assertThat(view(host, "incidents", orders.get("id").getAsString()).cleanOutput())
          .containsSubsequence("corePoolSize: 2 -> 3 (jmx)", "The onset", "Time by wait")
          .contains("Outage.chargeCard(Outage.java:");
      assertThat(Cli.failure(view(host, "incidents", "9999"))).contains("No incident 9999");
      assertReportShows(view(host, "report").cleanOutput());
    }
  }

  private void assertReportShows(String report) throws IOException {
    Path page = Files.writeString(folder.resolve("report.html"), report);
    ProcessBuilder chromium =
        new ProcessBuilder(
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--user-data-dir=" + folder.resolve("browser"),
            "--enable-logging=stderr",
            "--dump-dom",
            page.toUri().toString());
    ForkedJvm.Result browser = new ForkedJvm(chromium, 0).finish();

    assertThat(browser.err()).as("script errors and refused loads").doesNotContain("CONSOLE");
    String shown = browser.out().substring(0, browser.out().indexOf("<script id=\"data\""));
    assertThat(shown)
        .containsSubsequence("What went wrong", "SATURATED", "Timeline", "corePoolSize: 2 -&gt; 3")
        .containsSubsequence(
            "Pools", "pools did work", "(has ended)", "<canvas", "Where its time went")
        .containsPattern("Not shown: 1,9\\d\\d more pools")
        .contains("&lt;/script&gt;&lt;img src=x");
    assertThat(shown.replaceAll("title=\"[^\"]*\"", "")).doesNotContain("<img");
    assertThat(shown.split("<canvas", -1)).hasSize(10 * 6 + 1);
  }

  @Test
  void aBlockedStandardErrorStopsNeitherTheDiagnosisNorAChange() throws Exception {
    try (ForkedJvm host =
        Launch.on(Jdk.current()).agent().remoteJmx().start(Outage.class, "0", "blocked")) {
      host.awaitLine("ready");
      try (Jmx jmx = host.connect()) {
        await().until(() -> jmx.pool("orders").get("Healthy").equals(false));
        jmx.pool("orders").set("CorePoolSize", 50);
        await().until(() -> jmx.pool("orders").get("Healthy").equals(true));
      }
      assertThat(host.findings()).isEmpty();
      host.send("stop");
      awaitFinding(host, "orders: SATURATED ended");
    }
  }

  static Stream<Jdk> oldestAndNewest() {
    List<Jdk> all = Jdk.all();
    return Stream.of(all.get(0), all.get(all.size() - 1)).distinct();
  }

  @ParameterizedTest
  @MethodSource("oldestAndNewest")
  void aRecordingThatIsStartedLaterGetsTheEvents(Jdk jdk) throws Exception {
    try (ForkedJvm host = Launch.on(jdk).agent().flags("-verbose:class").start(Outage.class, "0")) {
      awaitFinding(host, "orders: SATURATED began");
      // Java 8 loads that one class by itself, with or without an agent.
      assertThat(host.out().lines().filter(line -> line.contains(" jdk.jfr.")))
          .allMatch(line -> line.contains(" jdk.jfr.internal.EventWriter "));
      jcmd(jdk, host, "JFR.start", "name=test");
      // A dump ends a chunk, and this JDK reads all chunks of Java 8 by the types of the first.
      // So wait for the class of our third type.
      await().until(() -> host.out().contains(" jdk.jfr.DynamicEvent3 "));
      await().pollInterval(Duration.ofSeconds(2)).until(() -> !events(jdk, host, "Pool").isEmpty());
      Cli.run(Cli.on(jdk), "set", host.pid(), "orders", "corePoolSize=3", PATIENT).cleanOutput();
      host.send("stop");
      awaitFinding(host, "orders: SATURATED ended");

      RecordedEvent pool = events(jdk, host, "Pool").get(0);
      assertThat(pool.getInt("corePoolSize")).isEqualTo(2);
      assertThat(pool.getDuration("runTime")).isGreaterThan(Duration.ofMillis(90));
      assertThat(events(jdk, host, "SettingChange"))
          .anyMatch(
              change ->
                  change.getString("setting").equals("corePoolSize")
                      && change.getString("newValue").equals("3"));
      assertThat(events(jdk, host, "Finding"))
          .anyMatch(
              finding ->
                  finding.getString("state").equals("ended") && finding.getInt("peakQueued") > 0);
    }
  }

  /** Those of the pool {@code orders}. */
  private List<RecordedEvent> events(Jdk jdk, ForkedJvm host, String type) throws IOException {
    Path file = Files.createTempFile(folder, "dump", ".jfr");
    jcmd(jdk, host, "JFR.dump", "name=test", "filename=" + file);
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals("pooltune." + type))
        .filter(event -> event.getString("pool").equals("orders"))
        .toList();
  }

  private static void jcmd(Jdk jdk, ForkedJvm host, String... words) throws IOException {
    List<String> command = new ArrayList<>(List.of(jdk.tool("jcmd"), String.valueOf(host.pid())));
    command.addAll(List.of(words));
    new ForkedJvm(new ProcessBuilder(command), 0).finish().cleanOutput();
  }

  private static ForkedJvm.Result view(ForkedJvm host, String command, String... more)
      throws IOException {
    List<String> words = new ArrayList<>(List.of(command, "127.0.0.1:" + host.jmxPort()));
    words.addAll(List.of(more));
    words.addAll(List.of("--user=viewer", PATIENT));
    return Cli.run(
        Cli.on(Jdk.current()).environment("POOLTUNE_PASSWORD", Protected.VIEWER_PASSWORD),
        words.toArray());
  }

  private static void awaitFinding(ForkedJvm host, String text) {
    await().untilAsserted(() -> assertThat(host.findings()).anyMatch(line -> line.contains(text)));
  }
}
