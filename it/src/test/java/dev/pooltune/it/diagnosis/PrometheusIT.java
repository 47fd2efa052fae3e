package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.harness.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.contract.Library;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped rules, in the real jmx_exporter. */
class PrometheusIT {
  private static final Path DOCS = Artifacts.TARGET.resolve("../../docs").normalize();
  private static final Path RULES = DOCS.resolve("prometheus/jmx-exporter.yml");

  @Test
  @Tag("slow")
  void theRulesExportEveryMetricThatTheDocsAndAlertsName() throws Exception {
    int port = Launch.freePort();
    String exporter = Artifacts.jar("jmx-exporter") + "=127.0.0.1:" + port + ":" + RULES;
    try (ForkedJvm jvm =
        Launch.on(Jdk.current())
            .agent()
            .classPath(Library.classPath())
            .flags("-javaagent:" + exporter)
            .start(ScrapedPools.class)) {
      jvm.awaitLine("ready");
      String rejecting = "pooltune_finding{code=\"REJECTING\",pool=\"ScrapedPools.main\"}";
      await().untilAsserted(() -> assertThat(scrape(port)).containsEntry(rejecting, 1.0));
      String died = "pooltune_finding{code=\"PERIODIC_TASK_DIED\",pool=\"timer?x\"}";
      String saturated = "pooltune_finding{code=\"SATURATED\",pool=\"timer?x\"}";
      await()
          .untilAsserted(
              () ->
                  assertThat(scrape(port)).containsEntry(died, 1.0).containsEntry(saturated, 1.0));

      Map<String, Double> samples = scrape(port);
      for (String name : List.of("is \"it\"? *", "C:\\in\\new", "plain\\name")) {
        String inTextFormat = name.replace("\\", "\\\\").replace("\"", "\\\"");
        assertThat(samples).containsEntry("pooltune_threads{pool=\"" + inTextFormat + "\"}", 1.0);
      }
      String pool = "{pool=\"ScrapedPools.main\"}";
      assertThat(samples)
          .containsEntry("pooltune_healthy" + pool, 0.0)
          .containsEntry("pooltune_threads" + pool, 1.0)
          .containsEntry("pooltune_queue_capacity_tasks" + pool, 2.0)
          .containsEntry("pooltune_keep_alive_seconds" + pool, 90.0)
          .containsEntry("pooltune_completed_tasks_total" + pool, 1.0)
          .containsEntry("pooltune_healthy{pool=\"db:5432, a=b\"}", 1.0)
          .containsEntry("pooltune_engine{engine=\"forkjoin\",pool=\"ForkJoinPool\"}", 1.0)
          .as("a count that is unknown is left out")
          .doesNotContainKey("pooltune_completed_tasks_total{pool=\"ForkJoinPool\"}");
      assertThat(samples.get("pooltune_run_time_max_seconds" + pool)).isBetween(0.2, 100.0);

      List<String> exported = metricNames(String.join(" ", samples.keySet()));
      assertThat(metricNames(Files.readString(DOCS.resolve("prometheus.md"))))
          .containsExactlyInAnyOrderElementsOf(exported);
      assertThat(metricNames(Files.readString(DOCS.resolve("prometheus/alerts.yml"))))
          .isNotEmpty()
          .isSubsetOf(exported);
    }
  }

  private static Map<String, Double> scrape(int port) throws IOException {
    URI metrics = URI.create("http://127.0.0.1:" + port + "/metrics");
    try (InputStream body = metrics.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(body.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("pooltune_"))
          .collect(
              Collectors.toMap(
                  line -> line.substring(0, line.lastIndexOf(' ')),
                  line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }
  }

  private static List<String> metricNames(String text) {
    return Pattern.compile("pooltune_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }
}
