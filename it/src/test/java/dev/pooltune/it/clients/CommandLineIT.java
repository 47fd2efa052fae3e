package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.clients.Cli.failure;
import static dev.pooltune.it.clients.Cli.run;
import static dev.pooltune.it.clients.Cli.strictJson;
import static dev.pooltune.it.clients.Cli.usageError;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command of the packaged jar, against one application under the agent. */
class CommandLineIT {
  @TempDir private static Path folder;
  private static ForkedJvm shop;
  private static String address;

  @BeforeAll
  static void startShop() throws IOException {
    String logClasses = "-Xlog:class+load:file=" + folder.resolve("classes.log");
    shop = Cli.startShop(Launch.on(Jdk.current()).agent().remoteJmx().flags(logClasses));
    address = "127.0.0.1:" + shop.jmxPort();
    try (Jmx jmx = shop.connect()) {
      Patience.await().until(() -> jmx.pool("mail").get("Healthy").equals(false));
    }
  }

  @AfterAll
  static void hostNeverLoadedAClient() throws IOException {
    assertThat(shop.finish().status()).isZero();
    assertThat(Files.readString(folder.resolve("classes.log")))
        .contains("dev.pooltune.agent.")
        .doesNotContainPattern("pooltune\\.agent\\.(cli|jconsole|shaded\\.(picocli|gson|xchart))");
  }

  @Test
  void listByProcessIdPutsTroubledPoolsFirstAndKeepsHostTextInert() throws IOException {
    String table = run("list", shop.pid(), PATIENT).listOutput();

    List<String> lines = table.lines().toList();
    assertThat(lines.get(0)).matches("NAME +STATUS +ACTIVE +THREADS +CORE +MAX +QUEUED .*");
    assertThat(lines.get(1)).matches("mail +[A-Z_,]{5,} +2 +2 +2 +2 +10 +10 .*");
    assertThat(lines).anyMatch(line -> line.matches("audit +OK .* unbounded .*"));
    assertThat(lines).allMatch(line -> line.length() == lines.get(0).length());
    assertThat(table).contains("<html><b>gr\u00fc\u00df").doesNotContain("\033", "\u009b");
  }

  @Test
  void listAsJsonByUrlHasEveryAttributeOfTheMBean() throws Exception {
    String url = "service:jmx:rmi:///jndi/rmi://" + address + "/jmxrmi";
    List<JsonObject> pools =
        strictJson(run("list", url, "--json", PATIENT)).getAsJsonArray().asList().stream()
            .map(JsonElement::getAsJsonObject)
            .toList();

    JsonObject mail = pools.get(0);
    assertThat(mail.get("name").getAsString()).isEqualTo("mail");
    assertThat(mail.get("QueueLength").getAsInt()).isEqualTo(10);
    try (Jmx jmx = shop.connect()) {
      assertThat(jmx.server().getMBeanInfo(jmx.pool("mail").name()).getAttributes())
          .allMatch(attribute -> mail.has(attribute.getName()));
      assertThat(jmx.pool("mail").number("RunTimeMillisP99")).isNaN();
    }
    assertThat(mail.get("RunTimeMillisP99").isJsonNull()).isTrue();
    assertThat(pools).anyMatch(pool -> pool.get("name").getAsString().contains("\"a,b=\""));
  }

  @Test
  void showHasTheDiagnosisAndTheTasks() throws IOException {
    assertThat(run("show", address, "mail", PATIENT).cleanOutput())
        .containsPattern("\\Amail\\R  [A-Z_]{5,}")
        .containsPattern("CreationSite +.*Shop")
        .containsSubsequence("Queued tasks", "Shop$SendMail", "Running tasks", "mail-", "await")
        .containsOnlyOnce("2 workers have the same stack")
        .containsOnlyOnce("CountDownLatch.await");
  }

  @Test
  void anOddNameCanBeGivenAsTheTablePrintsIt() throws IOException {
    String printed =
        run("top", address, "-n", 1, PATIENT)
            .cleanOutput()
            .lines()
            .filter(line -> line.startsWith("<html>"))
            .map(line -> line.substring(0, line.indexOf("  OK")))
            .findFirst()
            .orElseThrow();

    Launch utf8 = Cli.on(Jdk.current()).environment("LC_ALL", "C.UTF-8");
    Path arguments = folder.resolve("arguments");
    // Through a file, since this JVM's own locale may not be able to pass the letters on.
    String quoted = '"' + printed.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    Files.writeString(
        arguments,
        String.join(
            " ",
            "-jar",
            '"' + Artifacts.AGENT_JAR.toString() + '"',
            "show --json",
            address,
            quoted,
            PATIENT));
    JsonObject pool = strictJson(utf8.startWith("@" + arguments).finish()).getAsJsonObject();

    assertThat(pool.get("ThreadNamePattern").getAsString()).startsWith("<html><b>gr\u00fc\u00df");
    assertThat(pool.getAsJsonArray("RunningTasks")).isEmpty();
  }

  @Test
  void setAppliesAllOrNoneAndExportAndResetFollowIt() throws IOException {
    assertThat(failure(run("set", address, "audit", "corePoolSize=3", "queueCapacity=-1", PATIENT)))
        .contains("-1");
    shop.send("audit");
    shop.awaitLine("audit has core size 1");

    assertThat(
            run("set", address, "audit", "core-pool-size=4", "policy=abort", PATIENT).cleanOutput())
        .contains("corePoolSize: 1 -> 4", "rejectionPolicy: Discard -> Abort");
    shop.send("audit");
    shop.awaitLine("audit has core size 4");

    assertThat(run("export", address, PATIENT).cleanOutput())
        .contains("audit.corePoolSize=4", "audit.rejectionPolicy=Abort");
    assertThat(run("reset", address, "audit", PATIENT).cleanOutput())
        .contains("corePoolSize: 4 -> 1");
  }

  @Test
  void anUnknownPoolGetsTheNearestNames() throws IOException {
    assertThat(failure(run("reset", address, "mial", PATIENT)))
        .contains("No pool is named 'mial'. Nearest: mail,");
  }

  @Test
  void helpHasExamplesAndTellsOfTheLocalConnector() throws IOException {
    assertThat(run("--help").cleanOutput())
        .contains("list", "top", "why", "show", "set", "reset", "export", "attach")
        .contains("Examples:", "local JMX connector")
        .doesNotContain("\033");
    assertThat(run("--version").cleanOutput()).matches("pooltune \\d+\\.\\d+\\.\\d+\\S*\\R");
  }

  @Test
  void wrongUsageHasStatusTwo() throws IOException {
    assertThat(usageError(run())).contains("Commands:");
    assertThat(usageError(run("lst"))).contains("Did you mean");
    assertThat(usageError(run("set", address, "mail", "16"))).contains("KEY=VALUE");
    assertThat(usageError(run("list", address, "--password=hunter2")))
        .contains("POOLTUNE_PASSWORD")
        .doesNotContain("hunter2");
  }
}
