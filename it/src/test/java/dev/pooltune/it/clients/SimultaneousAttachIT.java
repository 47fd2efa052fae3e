package dev.pooltune.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SimultaneousAttachIT {
  @Tag("slow")
  @Test
  void onlyTheCommandWhoseOptionsAreInForceSaysThatItAttached() throws Exception {
    try (ForkedJvm shop =
        Cli.startShop(Launch.on(Jdk.current()).flags("-XX:+StartAttachListener").remoteJmx())) {
      String pid = Long.toString(shop.pid());
      List<ForkedJvm> commands = new ArrayList<>();
      for (int index = 0; index < 3; index++) {
        String option = "maxPools=" + (100 + index);
        commands.add(
            Cli.on(Jdk.current())
                .startJar(Artifacts.AGENT_JAR, "attach", pid, option, Cli.PATIENT));
      }
      List<Boolean> attached = new ArrayList<>();
      for (ForkedJvm command : commands) {
        String output = command.finish().cleanOutput();
        assertThat(output).containsAnyOf("Attached", "already runs");
        attached.add(output.startsWith("Attached"));
      }

      assertThat(attached).containsOnlyOnce(true);
      try (Jmx jmx = shop.connect()) {
        assertThat(jmx.agent().text("Options"))
            .contains("maxPools=" + (100 + attached.indexOf(true)))
            .doesNotContain("exclude");
      }
    }
  }
}
