package dev.pooltune.it.hazards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import dev.pooltune.it.contract.Transcript;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The agent, loaded through the attach API into a JVM that was started without it. */
final class LateLoadingIT {
  private int commandCount;

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void existingPoolsAreFoundAndTunedAndLaterOnesAreOnlyObserved(Jdk jdk) throws Exception {
    try (ForkedJvm host = start(jdk);
        Jmx jmx = host.connect()) {
      loadAgent(host, "");
      assertThat(jmx.poolNames()).containsExactly("busy", "orders", "single", "timer");
      assertThat(ask(host, "wakeDormant")).as("ran on our engine").isEqualTo("false");
      Patience.await().until(() -> jmx.poolNames().contains("dormant"));

      Jmx.Bean orders = jmx.pool("orders");
      assertThat(orders.text("Engine")).isEqualTo("jdk");
      assertThat(orders.number("PoolSize")).isEqualTo(2);
      assertThat(orders.number("QueueCapacity")).isEqualTo(100);
      orders.invoke("resize", 4, 6);
      assertThat(ask(host, "shrink")).isEqualTo("done");
      assertThat(ask(host, "sizes")).isEqualTo("4/6");

      assertThat(ask(host, "useSingle")).isEqualTo("done");
      assertThatThrownBy(() -> jmx.pool("single").invoke("resize", 2, 2))
          .hasMessageContaining("one task at a time");
      jmx.pool("dormant").invoke("resize", 2, 2);

      loadAgent(host, "");
      assertThat(jmx.poolNames()).containsExactly("busy", "dormant", "orders", "single", "timer");
      assertThat(ask(host, "sizes")).isEqualTo("4/6");
      orders.invoke("reset");
      assertThat(ask(host, "sizes")).isEqualTo("1/1");

      assertThat(ask(host, "newPool")).as("ran on our engine").isEqualTo("false");
      assertThat(jmx.poolNames()).hasSize(6);
      assertThat(ask(host, "endOrders")).isEqualTo("done");
      Patience.await().until(() -> !jmx.poolNames().contains("orders"));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void swappingUnderFullLoadLosesNoTaskAndDisturbsNoBlockedCall(Jdk jdk) throws Exception {
    try (ForkedJvm host = start(jdk)) {
      assertThat(ask(host, "startLoad")).isEqualTo("true");

      loadAgent(host, "mode=swap");

      assertThat(ask(host, "newPool")).as("ran on our engine").isEqualTo("true");
      assertThat(ask(host, "wakeDormant")).as("ran on our engine").isEqualTo("false");
      assertThat(ask(host, "stopLoad")).as("tasks lost").isEqualTo("0");
      assertThat(ask(host, "unblock")).isEqualTo("taken first true [second]");
      ForkedJvm.Result result = host.finish();
      assertThat(result.status()).isZero();
      // From 21 on, the JVM itself warns of any agent that is loaded late.
      assertThat(result.err().lines())
          .allMatch(line -> jdk.feature() >= 21 && line.startsWith("WARNING: "));
    }
  }

  private static ForkedJvm start(Jdk jdk) {
    ForkedJvm host = Transcript.verifying(jdk).remoteJmx().start(RunningHost.class);
    host.awaitLine("ready");
    return host;
  }

  private static void loadAgent(ForkedJvm host, String options) throws Exception {
    VirtualMachine machine = VirtualMachine.attach(Long.toString(host.pid()));
    try {
      machine.loadAgent(Artifacts.AGENT_JAR.toString(), options);
    } catch (AgentLoadException e) {
      // Java 8 reports success as a bare "0", which newer clients take for an error message.
      assertThat(e).hasMessageMatching("(.*: )?0");
    } finally {
      machine.detach();
    }
  }

  private String ask(ForkedJvm host, String command) throws IOException {
    String numbered = command + " #" + ++commandCount;
    host.send(numbered);
    String prefix = numbered + " -> ";
    return host.awaitLine(prefix).substring(prefix.length());
  }
}
