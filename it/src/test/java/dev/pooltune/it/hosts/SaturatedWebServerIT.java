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
import java.util.Locale;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The incident that the adapters are for: a web server with more visitors than threads. */
@Tag("slow")
class SaturatedWebServerIT {
  /** Of both servers, under Spring Boot. */
  private static final int DEFAULT_MAXIMUM = 200;

  private static final int VISITORS = 2 * DEFAULT_MAXIMUM;

  enum Server {
    TOMCAT("http-nio-", "spring-boot-tomcat", "tomcat-embed"),
    JETTY("qtp", "spring-boot-jetty", "jetty-", "jakarta.", "asm-");

    private final String poolPrefix;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final String[] jars;

    Server(String poolPrefix, String... jars) {
      this.poolPrefix = poolPrefix;
      this.jars = jars;
    }

    List<Path> libraries() {
      List<Path> libraries = new ArrayList<>(Artifacts.dependencies(jars));
      libraries.removeIf(jar -> jar.getFileName().toString().startsWith("jakarta.annotation"));
      libraries.addAll(
          Artifacts.dependencies(
              "jackson-",
              "spring-boot-http-converter",
              "spring-boot-jackson",
              "spring-boot-servlet",
              "spring-boot-web",
              "spring-web"));
      return libraries;
    }
  }

  enum Agent {
    FROM_THE_START,
    ATTACHED_UNDER_LOAD
  }

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "TOMCAT, FROM_THE_START",
    "TOMCAT, ATTACHED_UNDER_LOAD",
    "JETTY, FROM_THE_START",
    "JETTY, ATTACHED_UNDER_LOAD"
  })
  void raisingTheMaximumServesMoreRequests(Server server, Agent agent) throws Exception {
    int port = Launch.freePort();
    try (ForkedJvm jvm = start(server, agent, port)) {
      jvm.awaitLine("serving");
      try (Visitors visitors = new Visitors(new Loopback(port), VISITORS);
          Jmx jmx = jvm.connect()) {
        await().until(() -> visitors.highestConcurrency() > DEFAULT_MAXIMUM * 0.9);
        if (agent == Agent.ATTACHED_UNDER_LOAD) {
          Launch.on(Jdk.current())
              .startJar(Artifacts.AGENT_JAR, "attach", Long.toString(jvm.pid()))
              .finish()
              .cleanOutput();
        }
        Jmx.Bean pool = await().until(() -> requestPool(jmx, server), Objects::nonNull);
        assertThat(pool.name().getKeyProperty("name")).startsWith(server.poolPrefix);
        assertThat(pool.get("MaximumPoolSize")).isEqualTo(DEFAULT_MAXIMUM);
        await().untilAsserted(() -> assertThat(pool.text("Diagnosis")).contains("SATURATED"));
        double before = visitors.measureRate(3 * DEFAULT_MAXIMUM);
        assertThat(visitors.highestConcurrency()).isLessThanOrEqualTo(DEFAULT_MAXIMUM);

        pool.set("MaximumPoolSize", VISITORS + 50);

        await().until(() -> visitors.highestConcurrency() > VISITORS * 0.9);
        double after = visitors.measureRate(3 * VISITORS);
        System.out.printf("%s, %s: %.0f requests/s, then %.0f%n", server, agent, before, after);
      }
      assertThat(jvm.finish().status()).isZero();
    }
  }

  @Test
  void jettySizesItselfForItsVisitors() throws Exception {
    int port = Launch.freePort();
    try (ForkedJvm jvm = start(Server.JETTY, Agent.FROM_THE_START, port)) {
      jvm.awaitLine("serving");
      try (Visitors visitors = new Visitors(new Loopback(port), VISITORS);
          Jmx jmx = jvm.connect()) {
        Jmx.Bean pool = await().until(() -> requestPool(jmx, Server.JETTY), Objects::nonNull);

        pool.set("AutoSize", "1.." + 2 * VISITORS);
        await().until(() -> visitors.highestConcurrency() > VISITORS * 0.7);
        pool.set("AutoSize", "off");
        assertThat(pool.get("MaximumPoolSize")).isEqualTo(DEFAULT_MAXIMUM);
      }
    }
  }

  private ForkedJvm start(Server server, Agent agent, int port) throws Exception {
    Launch launch = Launch.on(Jdk.current()).remoteJmx().flags("-Djava.io.tmpdir=" + folder);
    return (agent == Agent.FROM_THE_START ? launch.agent() : launch)
        .startJar(
            Archives.fatJar(folder, WebApplication.class, server.libraries()),
            "--server.address=" + Loopback.ADDRESS,
            "--server.port=" + port);
  }

  private static Jmx.Bean requestPool(Jmx jmx, Server server) throws Exception {
    for (String name : jmx.poolNames()) {
      if (jmx.pool(name).text("Engine").equals(server.name().toLowerCase(Locale.ROOT))) {
        return jmx.pool(name);
      }
    }
    return null;
  }
}
