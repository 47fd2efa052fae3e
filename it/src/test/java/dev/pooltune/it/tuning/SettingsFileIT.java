package dev.pooltune.it.tuning;

import static dev.pooltune.it.tuning.Session.awaitValue;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsFileIT {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void appliesBeforeTheFirstTaskAndFollowsAMountedVolumeWithoutJmx(Jdk jdk) throws Exception {
    mount("\uFEFFmail.core-pool-size = 5\r\nm*.keepAliveTime=30s\r\n");
    Path file = Files.createSymbolicLink(folder.resolve("pools"), Path.of("..data/pools"));

    try (Session session = Session.withoutJmx(jdk, "config=" + file)) {
      assertThat(session.ask("new mail fixed")).isEqualTo("5..5");
      assertThat(session.ask("new mail/second fixed")).isEqualTo("5..5");
      assertThat(session.ask("others mail")).isEqualTo("[30000, false, AbortPolicy]");

      mount("mail-2.corePoolSize=7");
      session.awaitAnswer("sizes mail/second", "7..7");
      session.awaitAnswer("sizes mail", "2..2");

      assertThat(session.ask("registered mail-2")).isEqualTo("true");
      assertThat(session.finish())
          .contains("pooltune: mail: corePoolSize: 2 -> 5 (file)")
          .allMatch(line -> line.endsWith("(file)"));
    }
  }

  @Test
  void liesUnderJmxReportsProblemsAndLoadsItsOwnExport() throws Exception {
    Path file = folder.resolve("pools.properties");
    String exported;
    try (Session session = Session.remote(Jdk.current(), "config=" + file, "log=warn")) {
      Bean agent = session.jmx().agent();
      Bean mail = session.newPool("mail", "fixed");
      session.ask("new mail/second fixed");
      session.newPool("timer", "scheduled");
      session.ask("submit mail 10");
      assertThat(agent.text("SettingsFileStatus")).contains("no such file");

      Files.writeString(file, "mail.corePoolSize=4\n*.queueCapacity=50\nmial.policy=Abort");
      awaitValue(mail, "ActiveCount", 4);
      assertThat(agent.get("SettingsFileStatus")).isEqualTo("OK");
      assertThat((String[]) agent.get("SettingsFileUnmatchedNames")).containsExactly("mial");
      Patience.await().until(() -> session.jvm.err().contains("pool timer"));
      assertThat((String[]) agent.get("SettingsFileSkippedLines"))
          .singleElement()
          .asString()
          .contains(file.toString(), "pool timer", "*.queueCapacity=50", "scheduled");

      mail.set("CorePoolSize", 3);
      mail.invoke("reset");
      assertThat(mail.text("Overrides")).contains("corePoolSize=4 (file; application: 2)");
      mail.set("CorePoolSize", 6);

      Files.writeString(file, "mail.corePoolSize=1\nmail.keepAliveTime=30\n");
      Patience.await().until(() -> agent.text("SettingsFileStatus").contains("mail.keepAliveTime"));
      assertThat(session.ask("sizes mail/second")).isEqualTo("4..4");

      exported = (String) agent.invoke("exportSettings");
      assertThat(exported).isEqualTo(agent.get("ExportedSettings")).contains("creation order");
      assertThat(session.finish()).hasSize(3).allMatch(line -> line.contains(file.toString()));
    }

    Files.writeString(file, exported);
    try (Session restarted = Session.withoutJmx(Jdk.current(), "config=" + file, "log=warn")) {
      assertThat(restarted.ask("new mail fixed")).isEqualTo("6..6");
      assertThat(restarted.ask("new mail/second fixed")).isEqualTo("4..4");
      assertThat(restarted.ask("remainingCapacity mail")).isEqualTo("50");
      assertThat(restarted.finish()).isEmpty();
    }
  }

  /** Writes a new folder and moves the {@code ..data} link to it, as Kubernetes does. */
  private void mount(String text) throws IOException {
    Path version = Files.createTempDirectory(folder, "version");
    Files.writeString(version.resolve("pools"), text);
    Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), version);
    Files.move(link, folder.resolve("..data"), ATOMIC_MOVE);
  }
}
