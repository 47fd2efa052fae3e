package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.webapp.OrdersServlet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class TomcatRedeployIT {
  private static final int DEPLOYMENTS = 20;

  @TempDir Path folder;
  private final int port = Launch.freePort();
  private int commands;

  @ParameterizedTest(name = "agent: {0}")
  @ValueSource(booleans = {false, true})
  void classLoadersOfUndeployedApplicationsAreCollected(boolean agent) throws Exception {
    Loopback server = new Loopback(port);
    try (ForkedJvm tomcat = start(agent)) {
      for (int deployment = 0; deployment < DEPLOYMENTS; deployment++) {
        command(tomcat, "deploy");
        assertThat(server.get("/shop/orders"))
            .isEqualTo("price: 42, engine: " + (agent ? "pooltune" : "jdk"));
        if (agent) {
          inspectAndTune(tomcat);
        }
        command(tomcat, "undeploy");
      }

      await().untilAsserted(() -> assertThat(command(tomcat, "collect")).endsWith("loaders: 0"));
      try (Jmx jmx = tomcat.connect()) {
        await().untilAsserted(() -> assertThat(poolsOfTheApplication(jmx)).isEmpty());
      }
      ForkedJvm.Result result = tomcat.finish();
      assertThat(result.status()).isZero();
      assertThat(result.err()).doesNotContain("SEVERE", "pooltune:");
    }
  }

  /** Whatever an operator reads or changes must not outlive the application either. */
  private static void inspectAndTune(ForkedJvm tomcat) throws Exception {
    try (Jmx jmx = tomcat.connect()) {
      await()
          .untilAsserted(
              () ->
                  assertThat(poolsOfTheApplication(jmx))
                      .contains("OrdersServlet.workers", "OrdersServlet.timer"));
      Jmx.Bean workers = jmx.pool("OrdersServlet.workers");
      workers.set("CorePoolSize", 4);
      workers.invoke("prestartCoreThreads");
      assertThat(workers.get("PoolSize")).isEqualTo(4);
      await()
          .untilAsserted(
              () ->
                  assertThat(jmx.pool("OrdersServlet.timer").text("Diagnosis"))
                      .contains("PERIODIC_TASK_DIED"));
    }
  }

  private static List<String> poolsOfTheApplication(Jmx jmx) throws Exception {
    return jmx.poolNames().stream().filter(name -> name.startsWith("OrdersServlet")).toList();
  }

  private String command(ForkedJvm tomcat, String verb) throws IOException {
    String command = verb + " " + commands++;
    tomcat.send(command);
    return tomcat.awaitLine(command + " done");
  }

  private ForkedJvm start(boolean agent) throws IOException {
    Path war = Archives.war(folder.resolve("shop.war"), OrdersServlet.class);
    Launch launch =
        Launch.on(Jdk.current())
            .remoteJmx()
            .classPath(List.of(Artifacts.TEST_CLASSES))
            .classPath(Artifacts.dependencies("tomcat-embed-core", "jakarta.annotation-api"))
            // As in Tomcat's own start script: its search for leaks looks into these packages.
            .flags(
                "--add-opens=java.base/java.io=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
                "--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED")
            // A soft reference is no leak, and would otherwise last until memory runs short.
            .flags("-XX:SoftRefLRUPolicyMSPerMB=0");
    return (agent ? launch.agent("log=warn") : launch)
        .start(TomcatProgram.class, folder.toString(), Integer.toString(port), war.toString());
  }
}
