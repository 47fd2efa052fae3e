package dev.pooltune.it.incidents;

import static dev.pooltune.it.incidents.Incident.Threads.CANNOT_HELP;
import static dev.pooltune.it.incidents.Incident.Threads.HELP;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Patience;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plays the operator of an {@link Incident}: waits for the finding, and does as it says. */
record IncidentCheck(HostJvm host, String scenario, Incident expected) {
  private static final Pattern SIZE_ADVICE =
      Pattern.compile("(?i)(raise|raising|lower) (CorePoolSize|MaximumPoolSize) to (\\d+)");
  private static final int MEASURING_SECONDS = 5;

  /** The load is already running while a scenario's method returns. */
  private static final long EARLIEST_MILLIS = -2000;

  String run() throws Exception {
    long onset = host.awaitOnset(scenario);
    String name = expected.pool().isEmpty() ? scenario : expected.pool();
    Jmx.Bean pool = host.pool(name);
    long deadline = onset + SECONDS.toMillis(expected.withinSeconds());
    String diagnosis = pool.text("Diagnosis");
    while (!isRight(diagnosis) && System.currentTimeMillis() < deadline) {
      MILLISECONDS.sleep(250);
      diagnosis = pool.text("Diagnosis");
    }
    double explained = (System.currentTimeMillis() - onset) / 1e3;
    assertThat(diagnosis)
        .as("the diagnosis after %.1f s, which must be right for %s", explained, expected)
        .matches(this::isRight);
    long notified = awaitNotification(name) - onset;
    assertThat(notified).as("ms to the notification").isBetween(EARLIEST_MILLIS, deadline - onset);
    if (!expected.waitsOn().isEmpty()) {
      String culprit = name + "-" + expected.waitsOn();
      assertThat(pool.text("WaitsOn")).as(diagnosis).isEqualTo(culprit);
      assertThat(diagnosis).contains(culprit);
    }
    return "found in %.1f s, explained in %.1f s%s%n    %s"
        .formatted(
            notified / 1e3, explained, follow(diagnosis, pool), diagnosis.replace("\n", "\n    "));
  }

  private boolean isRight(String diagnosis) {
    boolean adviceIsThere =
        switch (expected.threads()) {
          case HELP -> SIZE_ADVICE.matcher(diagnosis).find();
          case CANNOT_HELP -> mentions(diagnosis, "more threads cannot help");
          case BESIDE_THE_POINT -> true;
        };
    return adviceIsThere
        && diagnosis
            .lines()
            .filter(finding -> finding.startsWith(expected.code() + ":"))
            .anyMatch(
                finding -> Stream.of(expected.cause()).allMatch(word -> mentions(finding, word)));
  }

  private static boolean mentions(String text, String words) {
    return text.toLowerCase(Locale.ROOT).contains(words.toLowerCase(Locale.ROOT));
  }

  private long awaitNotification(String name) {
    return Patience.await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofMillis(250))
        .until(
            () ->
                host.findings(name).stream()
                    .filter(finding -> finding.text().startsWith(expected.code()))
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow()
        .millis();
  }

  /**
   * Applies the size that the diagnosis advises, if any, and says what became of the throughput.
   */
  private String follow(String diagnosis, Jmx.Bean pool) throws Exception {
    Matcher advice = SIZE_ADVICE.matcher(diagnosis);
    boolean advisesASize = advice.find();
    if (expected.threads() == Incident.Threads.CANNOT_HELP) {
      assertThat(advisesASize && !advice.group(1).equalsIgnoreCase("lower"))
          .as("more threads advised in: %s", diagnosis)
          .isFalse();
      assertThat(pool.number("SuggestedPoolSize"))
          .as("SuggestedPoolSize beside: %s", diagnosis)
          .isLessThanOrEqualTo(pool.number("PoolSize"));
    }
    if (!advisesASize) {
      return "";
    }
    double before = throughput(pool);
    pool.set(advice.group(2), Integer.valueOf(advice.group(3)));
    double after = throughput(pool);
    // Whole tasks are counted, so the same pace can give one fewer.
    double least =
        expected.threads() == Incident.Threads.HELP
            ? 1.2 * before
            : 0.9 * before - 1.0 / MEASURING_SECONDS;
    assertThat(after).as("tasks a second after following: %s", diagnosis).isGreaterThan(least);
    return "; '%s' took it from %.1f to %.1f tasks a second"
        .formatted(advice.group(), before, after);
  }

  private static double throughput(Jmx.Bean pool) throws Exception {
    long start = System.nanoTime();
    double completed = pool.number("CompletedTaskCount");
    SECONDS.sleep(MEASURING_SECONDS);
    return (pool.number("CompletedTaskCount") - completed) * 1e9 / (System.nanoTime() - start);
  }
}
