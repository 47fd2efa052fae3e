package dev.pooltune.it.incidents;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Patience;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What is required of the scenarios that are not incidents. Each check returns what it measured.
 */
final class Checks {
  private static final int HEALTHY_SECONDS = 45;

  /** With fewer, chance alone would now and then put a share ten points off. */
  private static final int ENOUGH_SAMPLES = 300;

  private static final int LONGEST_PROFILE_SECONDS = 100;
  private static final int SECONDS_BETWEEN_RESIZES = 3;
  private static final int RESIZES = 30;

  /** Sizing keeps trying steps, so where it ends is the median of its last sizes. */
  private static final int LAST_SIZES = 9;

  private static final int BUDGET_SECONDS = 40;
  private static final int PAUSE_SECONDS = 40;

  private Checks() {}

  static String staysHealthy(HostJvm host, String scenario) throws Exception {
    host.awaitOnset(scenario);
    SECONDS.sleep(HEALTHY_SECONDS);
    assertThat(host.findings(scenario)).isEmpty();
    assertThat(host.pool(scenario).text("Diagnosis")).isEqualTo("OK");
    return "no finding";
  }

  static String noStackIsRead(HostJvm host) throws Exception {
    SECONDS.sleep(HEALTHY_SECONDS);
    assertThat(host.stackPauses()).isEmpty();
    return "no pause in " + HEALTHY_SECONDS + " s";
  }

  static String followsSuggestions(HostJvm host, String scenario, Resized expected)
      throws Exception {
    host.awaitOnset(scenario);
    Jmx.Bean pool = host.pool(scenario);
    // The operator comes when there is a backlog.
    Patience.await()
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> pool.number("QueueLength") > 30);
    List<Integer> sizes = new ArrayList<>();
    List<Integer> backlogs = new ArrayList<>();
    for (int resizes = 0; resizes < RESIZES; resizes++) {
      SECONDS.sleep(SECONDS_BETWEEN_RESIZES);
      int suggested = (int) pool.number("SuggestedPoolSize");
      if (suggested > 0) {
        pool.invoke("resize", suggested, suggested);
      }
      sizes.add((int) pool.number("CorePoolSize"));
      backlogs.add((int) pool.number("QueueLength"));
    }
    String story = "sizes " + sizes + ", backlogs " + backlogs;
    String lastWords = story + ", " + pool.text("Diagnosis");
    if (expected.bestSize() == 0) {
      assertThat(ending(backlogs)).as(lastWords).isLessThanOrEqualTo(ending(sizes));
    } else {
      assertThat((double) ending(sizes))
          .as(lastWords)
          .isBetween(expected.bestSize() / 1.5, expected.bestSize() * 1.5);
    }
    return "ends at " + ending(sizes) + " threads: " + story;
  }

  private static int ending(List<Integer> values) {
    List<Integer> last = values.subList(values.size() - LAST_SIZES, values.size());
    return last.stream().sorted().toList().get(LAST_SIZES / 2);
  }

  static String hasItsMakeUp(HostJvm host, String scenario, MakeUp expected) throws Exception {
    host.awaitOnset(scenario);
    Jmx.Bean pool = host.pool(scenario);
    Map<?, ?> profile = (Map<?, ?>) pool.get("Profile");
    for (int second = 0;
        second < LONGEST_PROFILE_SECONDS && (Integer) profile.get("samples") < ENOUGH_SAMPLES;
        second++) {
      SECONDS.sleep(1);
      profile = (Map<?, ?>) pool.get("Profile");
    }
    return profile.get("samples")
        + " samples: "
        + compare((List<?>) profile.get("waits"), "kind", expected.waits())
        + "; "
        + compare((List<?>) profile.get("tasks"), "label", expected.tasks());
  }

  private static String compare(List<?> rows, String key, MakeUp.Share[] truths) {
    List<String> results = new ArrayList<>();
    for (MakeUp.Share truth : truths) {
      double percent =
          rows.stream()
              .map(row -> (Map<?, ?>) row)
              .filter(row -> row.get(key).toString().endsWith(truth.of()))
              .mapToDouble(row -> 100 * (Double) row.get("share"))
              .sum();
      assertThat(percent).as("%s in %s", truth.of(), rows).isCloseTo(truth.percent(), within(10.0));
      results.add("%s %.0f%% (truly %d%%)".formatted(truth.of(), percent, truth.percent()));
    }
    return String.join(", ", results);
  }

  /** Measures from the first stack that is read, when all the pools want theirs. */
  static String keepsToTheStackBudget(HostJvm host, String scenario) throws Exception {
    host.awaitOnset(scenario);
    Patience.await()
        .pollInterval(Duration.ofMillis(250))
        .until(() -> !host.stackPauses().isEmpty());
    long start = System.nanoTime();
    int earlier = host.stackPauses().size();
    SECONDS.sleep(BUDGET_SECONDS);
    List<Duration> pauses = host.stackPauses().stream().skip(earlier).toList();
    double seconds = (System.nanoTime() - start) / 1e9;
    double millis = pauses.stream().mapToLong(Duration::toNanos).sum() / 1e6;
    long found = stuckPools(host, scenario);
    String result =
        "%.1f pauses and %.2f ms a second, and %d pools found"
            .formatted(pauses.size() / seconds, millis / seconds, found);
    assertThat(found).as(result).isPositive();
    assertThat(pauses.size() / seconds).as(result).isLessThanOrEqualTo(10);
    assertThat(millis / seconds).as(result).isLessThanOrEqualTo(5);
    return result;
  }

  private static long stuckPools(HostJvm host, String scenario) {
    return host.findings(scenario).stream()
        .filter(finding -> finding.text().startsWith("STUCK"))
        .map(HostJvm.Event::subject)
        .distinct()
        .count();
  }

  static String wakesHealthy(HostJvm host, String scenario) throws Exception {
    host.awaitOnset(scenario);
    assertThat(host.pool(scenario).number("ActiveCount")).isPositive();
    host.signal("STOP");
    SECONDS.sleep(PAUSE_SECONDS);
    host.signal("CONT");
    SECONDS.sleep(15);
    assertThat(host.findings(scenario)).isEmpty();
    return "no finding after a pause of " + PAUSE_SECONDS + " s";
  }
}
