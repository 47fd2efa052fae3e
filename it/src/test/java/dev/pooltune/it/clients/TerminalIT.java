package dev.pooltune.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The command line on a real terminal, which is tmux. */
@Tag("slow")
class TerminalIT {
  private static final String RED = "\033[31m";
  private static final String DEFAULT_BACKGROUND = "\033[49m";
  private static final String PROMPT = "shell>";

  @TempDir private Path folder;

  @BeforeEach
  void openTerminal() throws IOException {
    tmux("new-session", "-d", "-x", "160", "-y", "12", "env -u NO_COLOR 'PS1=" + PROMPT + "' sh");
    awaitScreen(screen -> screen.contains(PROMPT));
  }

  @AfterEach
  void closeTerminal() throws IOException {
    tmux("kill-server");
  }

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void topFitsTheTerminalRefreshesAndRestoresIt(Jdk jdk) throws IOException {
    try (ForkedJvm shop = Cli.startShop(Launch.on(jdk).agent(), "20")) {
      type("before=$(stty -g); " + pooltune(jdk, "top -i1 " + shop.pid()));
      assertThat(awaitScreen(screen -> screen.contains(RED + "mail")))
          .contains("23 pools, 1 troubled", "FAILED", "... and 14 more");

      tmux("resize-window", "-x", "60", "-y", "8");
      assertThat(awaitScreen(screen -> screen.contains("... and 18 more")))
          .contains("NAME", "QUEUED", "WAIT-P99")
          .doesNotContain("FAILED");

      shop.send("stop audit");
      awaitScreen(screen -> screen.contains("22 pools"));

      tmux("send-keys", jdk.feature() % 2 == 0 ? "C-c" : "q");
      assertThat(awaitScreen(screen -> screen.strip().endsWith(PROMPT))).doesNotContain("QUEUED");
      type("[ \"$before\" = \"$(stty -g)\" ] && echo modes-$((1 + 1))-restored");
      awaitScreen(screen -> screen.contains("modes-2-restored"));
    }
  }

  @Test
  void thePasswordIsAskedForUnseenAndColourKeepsToTheTerminal() throws IOException {
    Jdk jdk = Jdk.current();
    try (ForkedJvm shop = Cli.startShop(Protected.jmx(Launch.on(jdk).agent(), folder))) {
      type(pooltune(jdk, "top -u viewer 127.0.0.1:" + shop.jmxPort()));
      awaitScreen(screen -> screen.contains("Password for viewer:"));
      type(Protected.VIEWER_PASSWORD);
      awaitScreen(screen -> screen.contains(RED + "mail"));
      tmux("send-keys", "q");
      assertThat(awaitScreen(screen -> screen.strip().endsWith(PROMPT)))
          .contains("Password for viewer:")
          .doesNotContain(Protected.VIEWER_PASSWORD);

      tmux("resize-window", "-x", "160", "-y", "30");
      String list = pooltune(jdk, "list " + shop.pid());
      type("clear; NO_COLOR=1 " + list + "; " + list + " | cat; echo listed-$((1 + 1))");
      assertThat(awaitScreen(screen -> screen.contains("listed-2")))
          .containsSubsequence("NAME", "mail", "NAME", "mail")
          .doesNotContain("\033");

      type("clear; " + pooltune(jdk, "top -i1 " + shop.pid()) + "; echo status-$?");
      awaitScreen(screen -> screen.contains("q quits"));
      shop.finish();
      assertThat(awaitScreen(screen -> screen.contains("status-1"))).contains("Lost contact");
    }
  }

  private static String pooltune(Jdk jdk, String arguments) {
    return "'%s' -jar '%s' %s %s"
        .formatted(jdk.tool("java"), Artifacts.AGENT_JAR, arguments, Cli.PATIENT);
  }

  private void type(String line) throws IOException {
    tmux("send-keys", line, "Enter");
  }

  /** Waits for the screen's text, with its colours as escape sequences. */
  private String awaitScreen(Predicate<String> condition) {
    return Patience.await()
        .until(() -> tmux("capture-pane", "-p", "-e").replace(DEFAULT_BACKGROUND, ""), condition);
  }

  private String tmux(String... arguments) throws IOException {
    ProcessBuilder tmux =
        new ProcessBuilder("tmux", "-u", "-f", "/dev/null", "-S", folder + "/tmux");
    tmux.command().addAll(List.of(arguments));
    return new ForkedJvm(tmux, 0).finish().cleanOutput();
  }
}
