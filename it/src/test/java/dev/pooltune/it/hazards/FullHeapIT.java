package dev.pooltune.it.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class FullHeapIT {
  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void aBacklogThatFillsTheHeapDrainsWithoutAStormOfCollections(Jdk jdk) throws Exception {
    for (String tasks : List.of("runnables", "futures", "own queue, futures")) {
      Launch launch = Launch.on(jdk).agent().flags("-XX:+UseG1GC", "-Xmx64m");
      try (ForkedJvm jvm = launch.start(HeapFullOfTasks.class, tasks)) {
        assertThat(number(jvm, "tasks ")).as(tasks).isGreaterThan(20_000);
        assertThat(number(jvm, "collections ")).as(tasks).isLessThan(40);
        assertThat(jvm.finish().status()).isZero();
      }
    }
  }

  private static long number(ForkedJvm jvm, String label) {
    return Long.parseLong(jvm.awaitLine(label).substring(label.length()));
  }
}
