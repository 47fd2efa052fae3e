package dev.pooltune.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tab in the JDK's own JConsole, on a virtual display. */
@Tag("slow")
class JConsoleTabIT {
  private static final int FILLER_POOLS = 1997;

  private ForkedJvm jconsole;
  private int commands;

  static Stream<Jdk> oldestAndNewest() {
    List<Jdk> all = Jdk.all();
    return Stream.of(all.get(0), all.get(all.size() - 1)).distinct();
  }

  @ParameterizedTest
  @MethodSource("oldestAndNewest")
  void anOperatorFindsTheTroubledPoolAndTunesIt(Jdk jdk) throws IOException {
    ProcessBuilder xvfb =
        new ProcessBuilder("Xvfb -displayfd 1 -nolisten tcp -screen 0 1280x900x24".split(" "));
    try (ForkedJvm display = new ForkedJvm(xvfb, 0);
        ForkedJvm shop = Cli.startShop(Launch.on(jdk).remoteJmx());
        ForkedJvm console = startJConsole(jdk, display.awaitLine(""), shop.jmxPort())) {
      jconsole = console;
      perform("click", "Insecure connection", "");
      perform("open", "Thread pools", "");
      awaitText("Notice", "does not run the pooltune agent");

      Cli.run("attach", shop.pid(), Cli.PATIENT).cleanOutput();
      shop.send("add " + FILLER_POOLS);
      findsPools();
      tunesMail(shop);

      shop.send("stop mail");
      awaitText("Diagnosis", "This pool has ended.");
      assertThat(ask("type", "Core size", "1")).isEqualTo("disabled");

      perform("type", "Filter:", "");
      shop.finish();
      awaitText("Notice", "Lost contact with the JVM");
      assertThat(ask("read", "Pools", "")).as("the last values stay").startsWith("1999 rows");
      assertThat(console.finish().err()).doesNotContain("dev.pooltune");
    }
  }

  private void findsPools() {
    awaitText("Pools", "2000 rows: mail ");
    perform("sort", "Pools", "Name");
    awaitText("Pools", "2000 rows: <html><b>");
    perform("sort", "Pools", "Queued");
    awaitText("Pools", "2000 rows: mail ");
    perform("type", "Filter:", "AUDIT");
    awaitText("Pools", "1 rows: audit OK");
    awaitText("Core size", "1");
    perform("type", "Filter:", "mail");
    awaitText("Queue length", "10");
    perform("open", "Running tasks", "");
    awaitText("Running tasks", "Shop$SendMail.run");
    awaitText("Running tasks", "2 workers have the same stack");
    perform("open", "Profile", "");
    awaitText("Profile", "Time by kind of task. 100%");
    perform("open", "Charts", "");
  }

  private void tunesMail(ForkedJvm shop) throws IOException {
    perform("type", "Core size", "4");
    perform("type", "Keep-alive", "30");
    perform("click", "Apply", "");
    awaitText("Refusal", "30");
    shop.send("mail");
    shop.awaitLine("mail has core size 2");

    perform("type", "Keep-alive", "30s");
    perform("click", "Apply", "");
    awaitText("Outcome", "corePoolSize: 2 -> 4");
    awaitText("Maximum size", "4");
    awaitText("Threads", "Changed: ");
    shop.send("mail");
    shop.awaitLine("mail has core size 4");

    perform("click", "Reset", "");
    awaitText("Outcome", "corePoolSize: 4 -> 2");
    awaitText("Keep-alive", "60s");
  }

  private static ForkedJvm startJConsole(Jdk jdk, String display, int port) {
    Launch launch = Launch.on(jdk).environment("DISPLAY", ":" + display);
    if (jdk.feature() == 8) {
      launch.classPath(
          List.of(jdk.home().resolve("lib/jconsole.jar"), jdk.home().resolve("lib/tools.jar")));
    } else {
      launch.flags("--add-exports=jdk.jconsole/sun.tools.jconsole=ALL-UNNAMED");
    }
    String url = "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
    return launch.start(JConsoleDriver.class, "-pluginpath", Artifacts.AGENT_JAR.toString(), url);
  }

  private void perform(String action, String name, String value) {
    Patience.await()
        .alias(action + " " + name)
        .untilAsserted(() -> assertThat(ask(action, name, value)).isEqualTo("done"));
  }

  private void awaitText(String name, String text) {
    Patience.await()
        .alias(name)
        .untilAsserted(() -> assertThat(ask("read", name, "")).contains(text));
  }

  private String ask(String action, String name, String value) throws IOException {
    String id = "#" + ++commands;
    jconsole.send(String.join("|", id, action, name, value));
    return jconsole.awaitLine(id + "|").substring(id.length() + 1);
  }
}
