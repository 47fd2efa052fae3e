package dev.pooltune.it.diagnosis;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FailureCountIT {
  private static final List<String> POOLS =
      List.of("submit", "invokeAll", "invokeAny", "completion", "execute", "twice", "periodic");

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void aFailureInsideAScheduledPoolsFutureCountsOnce(Jdk jdk) throws Exception {
    assertFailures(jdk, FailingFutures.class, POOLS, FailingFutures.FAILURES);
  }

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void aFailureOfACompletableFuturesWorkCountsOnce(Jdk jdk) throws Exception {
    List<String> pools =
        List.of("run", "supply", "apply", "combine", "chain", "cancel", "scheduled");
    assertFailures(jdk, FailingStages.class, pools, FailingStages.FAILURES);
  }

  private static void assertFailures(Jdk jdk, Class<?> program, List<String> pools, int failures)
      throws Exception {
    try (ForkedJvm jvm = Launch.on(jdk).agent().remoteJmx().start(program)) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        SoftAssertions softly = new SoftAssertions();
        for (String name : pools) {
          softly.assertThat(jmx.pool(name).number("FailedTaskCount")).as(name).isEqualTo(failures);
        }
        softly.assertAll();
      }
    }
  }
}
