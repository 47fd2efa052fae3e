package dev.pooltune.it.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that no operator has set is never written, however fast the application changes it. */
class TomcatUndeployIT {
  private static final int POOLS = 12;

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"false, '', 4", "true, '', 4", "true, http-*.maximumPoolSize=6, 6"})
  void theCoreSizeStaysTomcats(boolean readOnly, String line, int maximum, @TempDir Path folder)
      throws Exception {
    Path settings = Files.writeString(folder.resolve("pools.properties"), line + "\n");
    String[] pools =
        IntStream.range(0, POOLS)
            .mapToObj(number -> "tomcat,http-" + number + "-exec," + Artifacts.jar("tomcat-9"))
            .toArray(String[]::new);
    Launch launch = Launch.on(Jdk.current()).agent("readOnly=" + readOnly, "config=" + settings);
    try (ForkedJvm host = launch.remoteJmx().start(Undeployments.class, pools)) {
      assertThat(host.awaitLine("foreign writes")).isEqualTo("foreign writes: 0");
      try (Jmx jmx = host.connect()) {
        assertThat(jmx.poolNames()).hasSize(POOLS);
        for (String name : jmx.poolNames()) {
          assertThat(jmx.pool(name).get("CorePoolSize")).isEqualTo(1);
          assertThat(jmx.pool(name).get("MaximumPoolSize")).isEqualTo(maximum);
        }
      }
    }
  }
}
