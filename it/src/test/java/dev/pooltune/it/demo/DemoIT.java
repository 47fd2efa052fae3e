package dev.pooltune.it.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DemoIT {
  @Test
  void showsABacklogThatThreadsCureAndOneThatTheyDoNot() throws Exception {
    ForkedJvm demo = Launch.on(Jdk.current()).agent("log=warn").start(Demo.class, "agent.jar", "0");

    assertThat(demo.finish().cleanOutput().replaceAll("\\s+", " "))
        .containsSubsequence(
            "jconsole -pluginpath agent.jar " + demo.pid(),
            "Diagnosis of Shop.mail: SATURATED",
            "CorePoolSize to",
            "Diagnosis of Shop.payments: SATURATED",
            "Ledger.post",
            "More threads cannot help",
            "Setting CorePoolSize",
            "Diagnosis of Shop.mail: OK",
            "LastResize of Shop.payments:")
        .doesNotContain("Shop.payments: none");
  }
}
