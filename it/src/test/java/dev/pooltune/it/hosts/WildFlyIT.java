package dev.pooltune.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.webapp.OrdersServlet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** WildFly fails to boot if anything has set up JMX or logging before it does. */
@Tag("slow")
class WildFlyIT {
  private static final Path HOME = Path.of(System.getProperty("wildfly.home"));
  private static final String STARTED_WITHOUT_ERRORS = "WFLYSRV0025";
  private static final String STOPPED = "WFLYSRV0050";

  private record Run(String order, List<String> pools, ForkedJvm.Result exit) {}

  @Test
  void bootsServesAndStopsAsWithoutTheAgent(@TempDir Path folder) throws Exception {
    Run plain = run(Launch.on(Jdk.current()), folder.resolve("plain"));
    Run tuned = run(Launch.on(Jdk.current()).agent(), folder.resolve("tuned"));

    assertThat(plain.order()).isEqualTo("price: 42, engine: jdk");
    assertThat(tuned.order()).isEqualTo("price: 42, engine: pooltune");
    assertThat(tuned.pools())
        .contains("pooltune OrdersServlet.workers", "pooltune OrdersServlet.timer")
        .anyMatch(pool -> pool.startsWith("jboss default"));
    assertThat(tuned.exit().status()).isEqualTo(plain.exit().status());
    assertThat(tuned.exit().err()).isEqualTo(plain.exit().err());
    assertThat(tuned.exit().out()).contains(STOPPED).doesNotContain(" ERROR ");
  }

  private static Run run(Launch launch, Path base) throws Exception {
    Path configuration = base.resolve("configuration");
    FileSystemUtils.copyRecursively(HOME.resolve("standalone/configuration"), configuration);
    Path deployments = Files.createDirectory(base.resolve("deployments"));
    Archives.war(deployments.resolve("shop.war"), OrdersServlet.class);
    int port = Launch.freePort();
    launch.flags(
        "-Djboss.home.dir=" + HOME,
        "-Djboss.server.base.dir=" + base,
        "-Dlogging.configuration=" + configuration.resolve("logging.properties").toUri(),
        "-Dorg.jboss.boot.log.file=" + base.resolve("boot.log"),
        "-Djboss.qualified.host.name=localhost",
        "-Djboss.bind.address=" + Loopback.ADDRESS,
        "-Djboss.bind.address.management=" + Loopback.ADDRESS,
        "-Djboss.http.port=" + port,
        "-Djboss.https.port=" + Launch.freePort(),
        "-Djboss.management.http.port=" + Launch.freePort());
    String modules = HOME.resolve("modules").toString();
    try (ForkedJvm wildFly =
        launch.startJar(
            HOME.resolve("jboss-modules.jar"), "-mp", modules, "org.jboss.as.standalone")) {
      // Both of its verdicts on the boot, with errors and without, end in this way.
      assertThat(wildFly.awaitLine("services are lazy")).contains(STARTED_WITHOUT_ERRORS);
      Loopback server = new Loopback(port);
      String order = server.get("/shop/orders");
      List<String> pools = server.get("/shop/pools").lines().toList();
      ProcessHandle.of(wildFly.pid()).orElseThrow().destroy();
      return new Run(order, pools, wildFly.finish());
    }
  }
}
