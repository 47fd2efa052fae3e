package dev.pooltune.it.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Our engine runs every pool, and loses no task and no wake-up. */
final class EngineIT {
  @TestFactory
  Stream<DynamicNode> everyPoolRunsOnOurEngineAndFreshQueuesAreAdopted() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk -> {
          Transcript transcript =
              Transcript.of(quietAgent(jdk), WaysToMakeAPool.class, Adoption.class);
          return Stream.concat(
              transcript.passes(),
              Stream.of(
                  dynamicTest(
                      "a serialized queue loads without the agent",
                      () -> assertLoadsHere(transcript))));
        });
  }

  @TestFactory
  Stream<DynamicNode> eachTaskIsRunRejectedOrReturnedExactlyOnce() {
    return PerJdk.onEach(
        Jdk.all(), jdk -> Transcript.of(quietAgent(jdk), Stress.class, WakeUps.class).passes());
  }

  @TestFactory
  Stream<DynamicNode> soItIsInAFlood() {
    return PerJdk.onEach(Jdk.all(), jdk -> Transcript.of(quietAgent(jdk), Floods.class).passes());
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> soItIsOnTheJdksQueue() {
    return onThisJdk(
        jdk ->
            Transcript.of(
                    Transcript.verifying(jdk).agent("log=warn", "adoptQueues=false"),
                    Stress.class,
                    WakeUps.class)
                .passes());
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> soItIsOnOneProcessor() {
    return onThisJdk(
        jdk ->
            Transcript.of(
                    quietAgent(jdk).flags("-XX:ActiveProcessorCount=1"),
                    Stress.class,
                    WakeUps.class)
                .passes());
  }

  private static void assertLoadsHere(Transcript transcript) throws Exception {
    byte[] bytes =
        Base64.getDecoder()
            .decode(transcript.scenarios().get("Adoption.anAdoptedQueueCanBeSerialized").get(0));

    assertThat(new String(bytes, UTF_8)).doesNotContainIgnoringCase("pooltune");
    BlockingQueue<?> queue = (BlockingQueue<?>) QueueUse.deserialize(bytes);
    assertThat(queue)
        .isExactlyInstanceOf(LinkedBlockingQueue.class)
        .hasToString("[0, 1, 2]")
        .hasSize(3);
    assertThat(queue.remainingCapacity()).isEqualTo(4);
  }

  private static Stream<DynamicNode> onThisJdk(PerJdk tests) {
    return PerJdk.onEach(List.of(Jdk.current()), tests);
  }

  /** Without the line that each change of a setting would print. */
  private static Launch quietAgent(Jdk jdk) {
    return Transcript.verifying(jdk).agent("log=warn");
  }
}
