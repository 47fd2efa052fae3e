package dev.pooltune.it.adapters;

import static dev.pooltune.it.adapters.JettyProgram.MAXIMUM;
import static dev.pooltune.it.adapters.JettyProgram.THREADS_PER_CONNECTOR;
import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real Jetty servers, whose connectors lease threads from the pool after it has started. */
@Tag("slow")
class JettyServerIT {
  @TempDir Path folder;

  static Stream<Named<List<Path>>> versions() {
    return Stream.of(
        Named.of(
            "9.4.31",
            Stream.of("server", "http", "io", "util", "servlet-api")
                .map(part -> Artifacts.jar("old-jetty-" + part))
                .toList()),
        Named.of(
            "12",
            Artifacts.dependencies(
                "jetty-server", "jetty-http", "jetty-io", "jetty-util", "slf4j-api")));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aMaximumThatTheFirstConnectorWouldUseUpIsSkipped(List<Path> jars) throws Exception {
    try (ForkedJvm host = start(jars, THREADS_PER_CONNECTOR)) {
      assertServes(host.awaitLine("ready"));
      assertSkipped(host, THREADS_PER_CONNECTOR);
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aMaximumInForceGivesWayToALaterConnector(List<Path> jars) throws Exception {
    int maximum = THREADS_PER_CONNECTOR + 2;
    try (ForkedJvm host = start(jars, maximum)) {
      assertServes(host.awaitLine("ready"));
      try (Jmx jmx = host.connect()) {
        Bean pool = jmx.pool("qtp");
        await().untilAsserted(() -> assertThat(pool.get("MaximumPoolSize")).isEqualTo(maximum));
        assertThatZeroMeansNever(pool);
      }
      host.send("connector");
      assertServes(host.awaitLine("added"));
      assertSkipped(host, 2 * THREADS_PER_CONNECTOR);
    }
  }

  /** With threads in reserve, a selector's thread serves the request itself. */
  @ParameterizedTest
  @MethodSource("versions")
  void requestsAreTasksAndAcceptorsSelectorsAndTheReserveAreNot(List<Path> jars) throws Exception {
    try (ForkedJvm host = start(jars, MAXIMUM, "-Dreserved=2")) {
      String ready = host.awaitLine("ready");
      try (Jmx jmx = host.connect()) {
        Bean pool = jmx.pool("qtp");
        for (int request = 0; request < 50; request++) {
          assertServes(ready);
        }
        await().until(() -> pool.number("CompletedTaskCount") >= 50);
        await().until(() -> pool.number("ActiveCount") == 0);
        await().untilAsserted(() -> assertThat((String[]) pool.invoke("runningTasks")).isEmpty());
        assertThat(pool.number("PoolSize")).isGreaterThanOrEqualTo(THREADS_PER_CONNECTOR);
        assertThat(pool.get("Diagnosis")).isEqualTo("OK");
      }
    }
  }

  private static void assertThatZeroMeansNever(Bean pool) throws Exception {
    long never = TimeUnit.NANOSECONDS.toMillis(Long.MAX_VALUE);
    assertThat(pool.get("KeepAliveTimeMillis")).isEqualTo(never);
    assertThatThrownBy(() -> pool.set("KeepAliveTimeMillis", 0L)).hasMessageContaining("never");
    pool.set("KeepAliveTimeMillis", 2_000L);
    assertThat(pool.get("KeepAliveTimeMillis")).isEqualTo(2_000L);
    pool.invoke("reset");
    assertThat(pool.get("KeepAliveTimeMillis")).isEqualTo(never);
  }

  private static void assertSkipped(ForkedJvm host, int leased) throws Exception {
    await().untilAsserted(() -> assertThat(host.err()).contains("Jetty keeps " + leased + " of"));
    try (Jmx jmx = host.connect()) {
      assertThat(jmx.pool("qtp").get("MaximumPoolSize")).isEqualTo(MAXIMUM);
    }
  }

  private static void assertServes(String line) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + line.substring(line.lastIndexOf(' ') + 1));
    HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    request.setReadTimeout(60_000);
    assertThat(request.getResponseCode()).isEqualTo(HttpURLConnection.HTTP_NOT_FOUND);
  }

  private ForkedJvm start(List<Path> jars, int maximum, String... flags) throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve("pools.properties"), "qtp.maximumPoolSize=" + maximum + "\n");
    return Launch.on(Jdk.current())
        .agent("config=" + settings)
        .flags(flags)
        .classPath(List.of(Artifacts.TEST_CLASSES))
        .classPath(jars)
        .remoteJmx()
        .start(JettyProgram.class);
  }
}
