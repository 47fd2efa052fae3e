package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every finding in real pools. How soon each comes is checked in core, on a simulated clock. */
class FindingsIT {
  private static final List<String> HEALTHY =
      List.of("idle", "bursty", "batch", "loops", "notYetDue");

  private static final Map<String, List<String>> EXPECTED =
      Map.of(
          "saturated",
          List.of("SATURATED: all 2 workers", "Raise CorePoolSize to"),
          "onVirtualThreadsIfAny",
          List.of("SATURATED", "Raise CorePoolSize to"),
          "computing",
          List.of("SATURATED", "More threads cannot help"),
          "slowedDown",
          List.of("SATURATED", "Run times have risen from"),
          "unreachable",
          List.of("MAX_UNREACHABLE", "of at most 30", "raise CorePoolSize"),
          "stuck",
          List.of("STUCK", "TroubledPools", " at dev.pooltune.it.diagnosis.Tasks.await("),
          "starved",
          List.of("STARVED: the queue of 1 task"),
          "periodic",
          List.of("PERIODIC_TASK_DIED", "$Heartbeat", "IllegalStateException: no"),
          "leaking",
          List.of("LEAK", "TroubledPools.leaking("));

  static List<Jdk> oldestAndNewest() {
    return List.of(Jdk.all().get(0), Jdk.all().get(Jdk.all().size() - 1));
  }

  @Tag("slow")
  @Test
  void eachFindingAppearsAndClearsWhileHealthyPoolsStayOk() throws Exception {
    eachFindingAppearsAndClearsOn(Jdk.current());
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("oldestAndNewest")
  void eachFindingAppearsAndClearsOn(Jdk jdk) throws Exception {
    try (ForkedJvm jvm = start(Launch.on(jdk).agent("log=warn"));
        Jmx jmx = jvm.connect()) {
      beginTroubles(jvm, jmx);
      List<String> falseAlarms = new CopyOnWriteArrayList<>();
      for (String name : HEALTHY) {
        jmx.server()
            .addNotificationListener(
                pool(jmx, name).name(),
                (notification, unused) -> falseAlarms.add(name + " " + notification.getMessage()),
                null,
                null);
      }
      awaitDiagnosis(jmx, "rejecting", List.of("REJECTING: 7 tasks", "policy Discard"));
      for (String name : EXPECTED.keySet()) {
        awaitDiagnosis(jmx, name, EXPECTED.get(name));
        assertThat(pool(jmx, name).get("Healthy")).isEqualTo(false);
      }
      assertThat(pool(jmx, "computing").get("SuggestedPoolSize")).isEqualTo(1);
      assertThat(pool(jmx, "slowedDown").number("SuggestedPoolSize")).isGreaterThan(4);

      applySuggestion(pool(jmx, "saturated"), 8);
      applySuggestion(pool(jmx, "onVirtualThreadsIfAny"), 8);
      applySuggestion(pool(jmx, "unreachable"), 4);
      pool(jmx, "starved").set("CorePoolSize", 2);
      awaitDiagnosis(jmx, "terminating", List.of("STARVED"));
      List<String> lastWords = new CopyOnWriteArrayList<>();
      jmx.server()
          .addNotificationListener(
              pool(jmx, "terminating").name(),
              (notification, unused) -> lastWords.add(notification.getType()),
              null,
              null);
      jvm.send("cure");
      await().until(() -> lastWords.contains("pooltune.finding.ended"));
      for (String name : EXPECTED.keySet()) {
        awaitOk(jmx, name);
      }
      awaitOk(jmx, "rejecting");
      await().until(() -> pool(jmx, "saturated").number("QueueLength") == 0);
      for (String name : HEALTHY) {
        assertThat(pool(jmx, name).get("Diagnosis")).as(name).isEqualTo("OK");
      }
      assertThat(falseAlarms).isEmpty();
      assertThat(jvm.err()).isEmpty();
      assertThat(jvm.findings()).as("at log=warn").isEmpty();
    }
  }

  @Tag("slow")
  @Test
  void observedPoolsAreDiagnosedAndTimed() throws Exception {
    try (ForkedJvm jvm = start(Launch.on(Jdk.current()).agent("mode=observe"));
        Jmx jmx = jvm.connect()) {
      beginTroubles(jvm, jmx);
      awaitDiagnosis(jmx, "rejecting", List.of("REJECTING: 7 tasks"));
      awaitDiagnosis(jmx, "saturated", List.of("SATURATED", "Raise CorePoolSize"));
      awaitDiagnosis(jmx, "unreachable", List.of("MAX_UNREACHABLE"));
      Bean saturated = pool(jmx, "saturated");
      assertThat(saturated.get("Engine")).isEqualTo("jdk");
      assertThat(saturated.number("QueueWaitMillisP99")).isPositive();
      assertThat(saturated.number("RunTimeMillisP50")).isPositive();
      assertThat(saturated.number("TasksPerSecond")).isPositive();
      assertThat(saturated.number("OldestQueuedMillis")).isPositive();
      for (String name : HEALTHY) {
        assertThat(pool(jmx, name).get("Diagnosis")).as(name).isEqualTo("OK");
      }
    }
  }

  /** With one CPU, a single computing worker is all that can help. */
  private static ForkedJvm start(Launch launch) {
    ForkedJvm jvm =
        launch.flags("-XX:ActiveProcessorCount=1").remoteJmx().start(TroubledPools.class);
    jvm.awaitLine("ready");
    return jvm;
  }

  private static void beginTroubles(ForkedJvm jvm, Jmx jmx) throws Exception {
    // Ten seconds' worth: the last five of a healthy past do not count as usual yet.
    await().until(() -> pool(jmx, "slowedDown").number("CompletedTaskCount") > 400);
    jvm.send("begin");
    jvm.awaitLine("troubled");
  }

  private static void applySuggestion(Bean pool, int inUseAtOnce) throws Exception {
    int suggested = (Integer) pool.get("SuggestedPoolSize");
    assertThat(suggested).isBetween(inUseAtOnce, inUseAtOnce * 6);
    pool.set("CorePoolSize", suggested);
  }

  private static void awaitDiagnosis(Jmx jmx, String name, List<String> parts) {
    await()
        .untilAsserted(
            () -> assertThat(pool(jmx, name).text("Diagnosis")).as(name).contains(parts));
  }

  private static void awaitOk(Jmx jmx, String name) {
    await()
        .untilAsserted(() -> assertThat(pool(jmx, name).get("Diagnosis")).as(name).isEqualTo("OK"));
  }

  private static Bean pool(Jmx jmx, String method) throws Exception {
    return jmx.pool("TroubledPools." + method);
  }
}
