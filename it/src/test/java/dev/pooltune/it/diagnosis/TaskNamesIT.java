package dev.pooltune.it.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TaskNamesIT {
  private static final Map<String, String> METHODS =
      Map.of(
          "execute", "renderPdf",
          "submit", "renderPdf",
          "supply", "renderPdf",
          "stage", "renderPage",
          "completion", "renderPdf",
          "periodic", "renderPdf",
          "decorated", "renderPdf",
          "body", "renderLater");

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void aTaskGoesByTheApplicationsMethodHoweverItIsWrapped(Jdk jdk) throws Exception {
    try (ForkedJvm jvm = Launch.on(jdk).agent().remoteJmx().start(WrappedTasks.class)) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        for (String pool : METHODS.keySet()) {
          String name = "WrappedTasks.Reports." + METHODS.get(pool);
          assertThat((String[]) jmx.pool(pool).invoke("queuedTasks"))
              .as(pool)
              .containsExactly("1 " + name);
          await()
              .untilAsserted(
                  () ->
                      assertThat((String[]) jmx.pool(pool).invoke("runningTasks"))
                          .singleElement()
                          .asString()
                          .contains("has run " + name));
        }
      }
      assertThat(jvm.err()).doesNotContain("WARNING");
    }
  }
}
