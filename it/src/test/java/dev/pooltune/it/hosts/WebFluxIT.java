package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.web.WebApplication;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WebFluxIT {
  @Test
  void aControllerThatBlocksItsEventLoopIsNamed(@TempDir Path folder) throws Exception {
    List<Path> libraries = new ArrayList<>(Artifacts.reactive(""));
    libraries.addAll(
        Artifacts.dependencies(
            "jackson-", "spring-boot-jackson", "spring-boot-web-server", "spring-web-"));
    int port = Launch.freePort();
    Launch launch =
        Launch.on(Jdk.current())
            .agent()
            .remoteJmx()
            .flags("-Djava.io.tmpdir=" + folder, "-XX:TieredStopAtLevel=1");
    try (ForkedJvm jvm =
        launch.startJar(
            Archives.fatJar(folder, WebApplication.class, libraries),
            "--server.address=" + Loopback.ADDRESS,
            "--server.port=" + port)) {
      jvm.awaitLine("serving");
      try (Jmx jmx = jvm.connect()) {
        List<String> groups =
            jmx.poolNames().stream().filter(name -> name.startsWith("reactor-http-")).toList();
        assertThat(groups).hasSize(1);
        Jmx.Bean loops = jmx.pool(groups.get(0));
        try (Visitors visitors = new Visitors(new Loopback(port), 2)) {
          await().until(() -> visitors.highestConcurrency() > 0);
          await()
              .untilAsserted(
                  () ->
                      assertThat(loops.text("Diagnosis"))
                          .contains(
                              "STUCK", "sleeping", "WebApplication.slow", "off the event loop"));
        }
        await()
            .until(() -> loops.text("Diagnosis").equals("OK") && loops.number("ActiveCount") == 0);
        assertThat((String[]) jmx.agent().get("SkippedLibraries")).isEmpty();
      }
      assertThat(jvm.finish().status()).isZero();
    }
  }
}
