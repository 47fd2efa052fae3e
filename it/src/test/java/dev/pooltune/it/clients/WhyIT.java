package dev.pooltune.it.clients;

import static dev.pooltune.it.clients.Cli.PATIENT;
import static dev.pooltune.it.clients.Cli.failure;
import static dev.pooltune.it.clients.Cli.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class WhyIT {
  @Test
  void tellsTheCulpritFirstAndOnOneScreen() throws Exception {
    try (ForkedJvm jvm = Launch.on(Jdk.current()).agent().remoteJmx().start(Checkout.class)) {
      String address = awaitAddress(jvm);
      assertThat(run("why", address, PATIENT).cleanOutput()).startsWith("All is well: 2 pools");
      assertThat(run("why", address, "Checkout.front", "-s1", PATIENT).cleanOutput())
          .contains("OK", "No busy worker");
      overload(jvm);

      String story = run("why", address, PATIENT).cleanOutput();
      assertThat(story.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
      assertThat(story)
          .startsWith("Checkout.stock: ")
          .containsSubsequence("SATURATED", "Time by wait", "% ####", "Time by kind of task")
          .containsSubsequence("Checkout.reserve", "Queued", "Failures", "\nCheckout.front: ")
          .doesNotContain("\033", "\u009b");
      assertThat(run("why", address, "Checkout.front", "-s1", PATIENT).cleanOutput())
          .startsWith("Checkout.stock: ");
      assertThat(run("list", address, PATIENT).listOutput())
          .containsSubsequence("Checkout.stock", "Checkout.front");
      assertThat(run("show", address, "Checkout.stock", PATIENT).cleanOutput())
          .containsSubsequence("\nFailures", "IllegalStateException", "Queued tasks");
      assertThat(
              run("why", address, "Checkout.stock", "--collapsed", "-s1", PATIENT)
                  .cleanOutput()
                  .lines())
          .isNotEmpty()
          .allMatch(line -> line.matches("Checkout\\.stock;.+ \\d+"))
          .anyMatch(line -> line.contains("Checkout.reserve"));
    }
  }

  @Test
  void anOlderOrSlowAgentStillTellsWhatItCan() throws IOException {
    try (ForkedJvm jvm = Launch.on(Jdk.current()).remoteJmx().start(OlderAgent.class)) {
      String address = awaitAddress(jvm);
      assertThat(run("why", address, PATIENT).cleanOutput())
          .containsSubsequence("SATURATED", "older pooltune", "7 SendMail");
      assertThat(failure(run("why", address, "--collapsed", PATIENT))).contains("older pooltune");

      ForkedJvm.Result shown = run("show", address, "mail", "--timeout=8");
      assertThat(shown.status()).isEqualTo(1);
      assertThat(shown.out()).containsSubsequence("SATURATED", "Queued tasks", "7 SendMail");
      assertThat(shown.err()).contains("no answer within 8 s");
    }
  }

  private static String awaitAddress(ForkedJvm jvm) {
    jvm.awaitLine("ready");
    return "127.0.0.1:" + jvm.jmxPort();
  }

  private static void overload(ForkedJvm jvm) throws Exception {
    jvm.send("");
    try (Jmx jmx = jvm.connect()) {
      Patience.await().until(() -> jmx.pool("Checkout.stock").get("Healthy").equals(false));
      Patience.await().until(() -> jmx.pool("Checkout.front").get("Healthy").equals(false));
    }
  }
}
