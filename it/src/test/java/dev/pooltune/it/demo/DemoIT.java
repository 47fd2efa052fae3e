package dev.pooltune.it.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  void showsTheBacklogAndItsCureAndThenStops() throws Exception {
    ForkedJvm demo = Launch.on(Jdk.current()).agent("log=warn").start(Demo.class, "agent.jar", "0");

    assertThat(demo.finish().cleanOutput())
        .containsSubsequence(
            "jconsole -pluginpath agent.jar " + demo.pid(),
            "SATURATED",
            "Setting CorePoolSize",
            "Diagnosis of MailService.start: OK");
  }
}
