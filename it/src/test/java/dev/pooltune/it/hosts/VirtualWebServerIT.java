package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static dev.pooltune.it.virtual.VirtualThreadsIT.awaitDiagnosis;
import static dev.pooltune.it.virtual.VirtualThreadsIT.sourcesIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.SaturatedWebServerIT.Server;
import dev.pooltune.it.hosts.orders.OrdersApplication;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Spring Boot on virtual threads, with far more requests in flight than it has connections. */
@Tag("slow")
class VirtualWebServerIT {
  @TempDir Path folder;

  static Stream<Arguments> servers() {
    return Stream.concat(
        Jdk.between(21, 21).stream().map(jdk -> Arguments.of(jdk, Server.TOMCAT, "tomcat-handler")),
        Jdk.between(25, 25).stream().map(jdk -> Arguments.of(jdk, Server.JETTY, "jetty")));
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("servers")
  void thePileUpIsExplainedAndALimitBoundsIt(Jdk jdk, Server server, String name) throws Exception {
    List<Path> libraries = server.libraries();
    libraries.addAll(Artifacts.dependencies("HikariCP", "h2-"));
    int port = Launch.freePort();
    Launch launch = Launch.on(jdk).agent().remoteJmx().flags("-Djava.io.tmpdir=" + folder);
    try (ForkedJvm jvm =
        launch.startJar(
            Archives.fatJar(folder, OrdersApplication.class, libraries),
            "--spring.threads.virtual.enabled=true",
            "--server.jetty.threads.max=2000",
            "--server.address=" + Loopback.ADDRESS,
            "--server.port=" + port)) {
      jvm.awaitLine("serving");
      try (Visitors visitors = new Visitors(new Loopback(port), 900);
          Jmx jmx = jvm.connect()) {
        await().until(() -> visitors.highestConcurrency() > 0);
        assertThat(sourcesIn(jmx)).containsExactlyInAnyOrder(name, "task");
        await().until(() -> jmx.pool("task").number("FailedTaskCount") == 1);
        Jmx.Bean pool = jmx.pool(name);
        awaitDiagnosis(pool, "piled up", "a HikariCP connection in OrdersApplication.find");
        pool.set("MaximumPoolSize", 30);
        awaitDiagnosis(pool, "all 30 workers are busy", "HikariCP");
        pool.invoke("reset");
        await().until(() -> pool.number("QueueLength") == 0);
      }
      assertThat(jvm.finish().status()).isZero();
    }
  }
}
