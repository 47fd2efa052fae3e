package dev.pooltune.it.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent's own threads, in a host whose queues block or whose heap is nearly full. */
@Tag("slow")
class TroubledHostIT {
  @ParameterizedTest
  @ValueSource(strings = {"swap", "observe"})
  void blockedQueuesStopNoOtherPoolAndHangNoClient(String mode, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.setLastModifiedTime(Files.createFile(folder.resolve("p")), FileTime.fromMillis(0));
    Launch launch = Launch.on(Jdk.current()).agent("mode=" + mode, "log=warn", "config=" + file);

    assertThat(launch.start(BlockedQueues.class, file.toString()).finish().cleanOutput().lines())
        .containsExactly("served");
  }

  static List<Jdk> oldestAndCurrent() {
    return List.of(Jdk.all().get(0), Jdk.current()).stream().distinct().toList();
  }

  /** The JVMs mostly sleep, so they run side by side. */
  @ParameterizedTest
  @MethodSource("oldestAndCurrent")
  void aNearlyFullHeapBreaksNoClassAndSeesNoStormOfCollections(Jdk jdk) throws IOException {
    List<ForkedJvm> hosts = new ArrayList<>();
    try {
      for (String freeKilobytes : List.of("10", "40", "100")) {
        Launch launch = Launch.on(jdk).agent().flags("-XX:+UseSerialGC", "-Xmx24m");
        hosts.add(launch.start(NearlyFullHeap.class, freeKilobytes));
      }
      for (ForkedJvm host : hosts) {
        // Filling the heap takes about twenty.
        assertThat(host.finish().cleanOutput().strip())
            .matches("unharmed after [1-5]?\\d collections");
      }
    } finally {
      hosts.forEach(ForkedJvm::close);
    }
  }
}
