package dev.pooltune.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;

/**
 * A program that does its work, prints {@link Probe#engine} from one of its tasks, and exits when
 * its standard input ends.
 */
@FunctionalInterface
interface Host {
  ForkedJvm start(Launch launch) throws Exception;

  /** Checks on a host that is running under the agent. */
  @FunctionalInterface
  interface Inspection {
    void accept(Jmx jmx) throws Exception;
  }

  /**
   * Runs the host without the agent and with it. Asserts that the engine is the only difference in
   * what it prints and how it exits, and returns the output without the agent.
   */
  default String assertUnchanged(Jdk jdk, Inspection inspection) throws Exception {
    ForkedJvm.Result plain = start(Launch.on(jdk)).finish();
    assertThat(plain.status()).as("exit status of %s", plain).isZero();
    String onOurEngine = plain.out().replace("engine: jdk", "engine: pooltune");
    try (ForkedJvm jvm = start(Launch.on(jdk).agent().remoteJmx())) {
      assertThat(jvm.awaitLine("engine: ")).endsWith("engine: pooltune");
      try (Jmx jmx = jvm.connect()) {
        inspection.accept(jmx);
      }
      assertThat(jvm.finish()).isEqualTo(new ForkedJvm.Result(0, onOurEngine, plain.err()));
    }
    return plain.out();
  }
}
