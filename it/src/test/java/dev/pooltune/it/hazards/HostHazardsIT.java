package dev.pooltune.it.hazards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pooltune.it.contract.Library;
import dev.pooltune.it.contract.PerJdk;
import dev.pooltune.it.contract.Transcript;
import dev.pooltune.it.contract.Witness;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hosts that are particular about the JVM around their pools. */
final class HostHazardsIT {
  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void theHostStillChoosesItsLoggingAndMBeanServerAndExitsByItself(Jdk jdk) throws IOException {
    String loaded =
        Transcript.verifying(jdk)
            .agent()
            .flags("-verbose:class")
            .start(LateStarter.class)
            .finish()
            .cleanOutput();

    assertThat(loaded.lines())
        .noneMatch(
            line ->
                line.matches(
                    ".*dev\\.pooltune\\.agent\\.\\S*(cli|jconsole|gson|xchart)\\..*|.* java(x\\.swing|\\.awt)\\..*"));
    assertThat(loaded.substring(0, loaded.indexOf(LateStarter.IN_MAIN)).lines())
        .as("classes loaded before main")
        .noneMatch(line -> line.contains(" java.util.concurrent.ThreadPoolExecutor "))
        .noneMatch(line -> line.contains(" java.util.logging."));
  }

  @TestFactory
  Stream<DynamicNode> theAgentKeepsNothingAliveAndLeavesTheJdksOwnPoolsAlone() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk ->
            Transcript.of(
                    Transcript.verifying(jdk).agent("log=off"),
                    References.class,
                    Registration.class)
                .passes());
  }

  @TestFactory
  Stream<DynamicNode> theJdksEarlyLoggingIsLeftAlone() {
    return PerJdk.onEach(
        Jdk.between(11, Integer.MAX_VALUE),
        jdk ->
            Transcript.of(
                    Transcript.verifying(jdk).agent().flags(EarlyLogging.OPEN_LOGGER),
                    EarlyLogging.class)
                .passes());
  }

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void thePoolsThatCarryTheOperatorsConnectionCannotBeTuned(Jdk jdk) throws Exception {
    try (ForkedJvm host = Transcript.verifying(jdk).agent().remoteJmx().start(RunningHost.class)) {
      host.awaitLine("ready");
      try (Jmx jmx = host.connect()) {
        assertThat(jmx.poolNames()).hasSize(5).allMatch(name -> name.startsWith("RunningHost"));
      }
    }
  }

  @TestFactory
  Stream<DynamicNode> libraryAndAgentTogetherGiveOneMBean() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk ->
            Transcript.of(
                    Transcript.verifying(jdk).agent("log=warn").classPath(Library.classPath()),
                    LibraryPool.class)
                .passes());
  }

  @TestFactory
  Stream<DynamicNode> aSecurityManagerSetOnTheCommandLineSeesNoDifference() {
    return PerJdk.onEach(Jdk.between(8, 21), jdk -> sandboxed(jdk, "-Djava.security.manager"));
  }

  @TestFactory
  Stream<DynamicNode> aSecurityManagerSetInMainSeesNoDifference() {
    return PerJdk.onEach(Jdk.between(8, 17), HostHazardsIT::sandboxed);
  }

  @TestFactory
  Stream<DynamicNode> virtualThreadsSeeNoDifference() {
    return PerJdk.onEach(
        Jdk.between(21, Integer.MAX_VALUE),
        jdk -> compare(() -> Transcript.verifying(jdk), Witness.class, VirtualThreads.class));
  }

  @TestFactory
  Stream<DynamicNode> mocksAndSpiesSeeNoDifference() {
    return PerJdk.onEach(
        Jdk.between(17, Integer.MAX_VALUE),
        jdk -> compare(() -> withMockito(jdk), Witness.class, Mocks.class));
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> aFirstPoolMadeAtABadMomentSpoilsNothing() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk ->
            Stream.of(HardStart.values())
                .map(start -> dynamicTest(start.name(), () -> assertUnharmedBy(start, jdk))));
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> shortLivedPoolsLeaveNothingBehind() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk ->
            Transcript.of(Transcript.verifying(jdk).agent("log=off").flags("-Xmx64m"), Churn.class)
                .passes());
  }

  private static void assertUnharmedBy(HardStart start, Jdk jdk) throws IOException {
    Launch launch = Transcript.verifying(jdk).agent("log=off").flags("-Xmx32m");

    ForkedJvm.Result result = launch.start(HardStart.class, start.name()).finish();

    assertThat(result.out()).as("%s on %s", start, jdk).isEqualToIgnoringNewLines("unharmed");
    // The JVM says this under any agent, when it has no stack or heap left to call a transformer.
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("*** java.lang.instrument"));
  }

  private static Stream<DynamicTest> sandboxed(Jdk jdk, String... flags) throws IOException {
    return compare(() -> Transcript.verifying(jdk).flags(flags), Sandbox.class);
  }

  private static Stream<DynamicTest> compare(Supplier<Launch> launch, Class<?>... suites)
      throws IOException {
    Transcript transcript = Transcript.of(launch.get().agent(), suites);
    assertThat(transcript.engine()).isEqualTo("pooltune");
    return transcript.agreesWith(Transcript.of(launch.get(), suites));
  }

  private static Launch withMockito(Jdk jdk) {
    return Transcript.verifying(jdk)
        .flags("-javaagent:" + Artifacts.dependencies("byte-buddy-agent").get(0))
        .flags("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED", "-Xshare:off")
        .classPath(List.of(Artifacts.TEST_CLASSES))
        .classPath(Artifacts.dependencies("mockito-core", "byte-buddy", "objenesis"));
  }
}
