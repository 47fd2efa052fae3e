package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.clients.Cli.failure;
import static dev.pooltune.it.clients.Cli.run;
import static dev.pooltune.it.clients.Cli.usageError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The {@code attach} command, and each process that it must leave alone. */
class AttachCommandIT {
  @Test
  void onlyAttachLoadsTheAgentAndTwiceIsHarmless() throws Exception {
    Path settings = Files.createTempFile(Artifacts.TARGET, "pools", ".properties");
    Files.writeString(settings, "audit.corePoolSize=5\n");
    Path relative = Path.of("").toAbsolutePath().relativize(settings);
    try (ForkedJvm shop = Cli.startShop(Launch.on(Jdk.current()).remoteJmx())) {
      assertThat(usageError(run("attach", shop.pid(), "mode=swop"))).contains("swop");
      assertThat(failure(run("list", shop.pid(), PATIENT)))
          .contains("does not run the pooltune agent", "attach " + shop.pid(), "-javaagent");

      assertThat(run("attach", shop.pid(), "config=" + relative, PATIENT).cleanOutput())
          .matches("Attached to process " + shop.pid() + " and found [3-9] pools\\.\\R");
      assertThat(run("attach", shop.pid(), PATIENT).cleanOutput()).contains("already runs");

      shop.send("audit");
      shop.awaitLine("audit has core size 5");
      try (Jmx jmx = shop.connect()) {
        assertThat(jmx.agent().text("Options")).contains(settings.toString());
      }
    }
  }

  /** Each JDK with itself, and the oldest and the newest with each other. */
  static Stream<Arguments> clientsAndTargets() {
    List<Jdk> all = Jdk.all();
    Jdk oldest = all.get(0);
    Jdk newest = all.get(all.size() - 1);
    return Stream.concat(
        all.stream().map(jdk -> Arguments.of(jdk, jdk)),
        Stream.of(Arguments.of(oldest, newest), Arguments.of(newest, oldest)));
  }

  @Tag("slow")
  @ParameterizedTest(name = "{0} to {1}")
  @MethodSource("clientsAndTargets")
  void everyCommandWorksAfterAttaching(Jdk client, Jdk target) throws IOException {
    try (ForkedJvm shop = Cli.startShop(Launch.on(target))) {
      long pid = shop.pid();

      assertThat(output(client, "attach", pid)).startsWith("Attached");
      assertThat(Cli.strictJson(run(Cli.on(client), "list", pid, "--json", PATIENT)).toString())
          .contains("\"name\":\"mail\"", "\"Engine\":\"jdk\"");
      assertThat(output(client, "set", pid, "mail", "corePoolSize=3")).contains("2 -> 3");
      assertThat(output(client, "top", pid, "-n1")).containsPattern("mail +\\S+ +\\d +3 +3 ");
      assertThat(output(client, "show", pid, "mail")).contains("Shop$SendMail.run");
      assertThat(output(client, "export", pid)).contains("mail.corePoolSize=3");
      assertThat(output(client, "reset", pid, "mail")).contains("3 -> 2");

      ForkedJvm.Result host = shop.finish();
      assertThat(host.out()).isEqualToIgnoringNewLines("ready");
      assertThat(host.err().lines()).allMatch(line -> line.matches("(WARNING|pooltune: mail): .*"));
      assertThat(host.err().contains("loaded dynamically")).isEqualTo(target.feature() >= 21);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProcessThatIsNoJvmGetsNoSignal() throws IOException {
    String echo = "trap 'echo signalled' QUIT; echo ready; read -r line; echo ended";
    ForkedJvm shell = new ForkedJvm(new ProcessBuilder("sh", "-c", echo), 0);
    try (shell) {
      shell.awaitLine("ready");

      assertThat(failure(run("attach", shell.pid()))).contains("(sh) is not a JVM");
      assertThat(failure(run("list", shell.pid()))).contains("(sh) is not a JVM");

      assertThat(shell.finish().out().lines()).containsExactly("ready", "ended");
    }
    assertThat(failure(run("attach", shell.pid()))).contains("There is no process");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aJvmWithAttachingDisabledGetsNoSignal() throws IOException {
    Launch launch =
        Launch.on(Jdk.current()).flags("-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
    try (ForkedJvm shop = Cli.startShop(launch)) {
      assertThat(failure(run("attach", shop.pid()))).contains("has attaching disabled");
      assertThat(shop.finish().cleanOutput()).doesNotContain("thread dump");
    }
  }

  @Test
  void aRuntimeWithoutTheAttachApiSaysSo() throws IOException {
    Launch jre = Cli.on(Jdk.current()).flags("--limit-modules", "java.se");
    try (ForkedJvm shop = Cli.startShop(Launch.on(Jdk.current()))) {
      assertThat(failure(run(jre, "attach", shop.pid()))).contains("has no attach API", "JDK");
    }
  }

  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void aJvmWithoutSignalHandlersSurvives(Jdk jdk) throws IOException {
    try (ForkedJvm shop = Cli.startShop(Launch.on(jdk).flags("-Xrs"))) {
      Path socket = Path.of("/tmp/.java_pid" + shop.pid());
      Patience.await().until(() -> Files.exists(socket));
      assertThat(output(jdk, "attach", shop.pid())).startsWith("Attached");

      // As a cleaner of temporary files would.
      Files.delete(socket);
      assertThat(failure(run(Cli.on(jdk), "attach", shop.pid()))).contains("-Xrs", "would kill");
      assertThat(shop.finish().status()).isZero();
    }
  }

  @Test
  @Tag("slow")
  void aJvmThatForbidsDynamicAgentsNamesTheFlag() throws IOException {
    for (Jdk target : Jdk.between(11, Integer.MAX_VALUE)) {
      try (ForkedJvm shop =
          Cli.startShop(Launch.on(target).flags("-XX:-EnableDynamicAgentLoading"))) {
        for (Jdk client : List.of(Jdk.all().get(0), target)) {
          assertThat(failure(run(Cli.on(client), "attach", shop.pid(), PATIENT)))
              .as("%s to %s", client, target)
              .contains("EnableDynamicAgentLoading");
        }
      }
    }
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void anotherUsersProcessIsLeftAlone() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can change user");
    ProcessBuilder asNobody =
        new ProcessBuilder("setpriv", "--reuid=nobody", "sh", "-c", "echo ready; read -r line");
    try (ForkedJvm other = new ForkedJvm(asNobody, 0)) {
      other.awaitLine("ready");
      assertThat(failure(run("attach", other.pid()))).contains("another user", "as nobody");
    }
  }

  private static String output(Jdk client, Object... words) throws IOException {
    return run(Cli.on(client), Stream.concat(Stream.of(words), Stream.of(PATIENT)).toArray())
        .cleanOutput();
  }
}
