package dev.pooltune.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hazards.HostHabits;
import dev.pooltune.it.hazards.JdkVersions;
import dev.pooltune.it.hazards.Locking;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The same scenarios on the JDK's pool and on ours must print the same transcript. */
final class DifferentialIT {
  private static final Class<?>[] ON_ANY_POOL_CLASS = {
    Witness.class, PoolApi.class, Saturation.class, Faults.class, QueueUse.class, RandomWalks.class
  };
  private static final Class<?>[] ON_THE_JDKS_CLASSES = {
    ScheduledPools.class, HostHabits.class, Locking.class, JdkVersions.class
  };
  private static final Class<?>[] ALL =
      Stream.of(ON_ANY_POOL_CLASS, ON_THE_JDKS_CLASSES)
          .flatMap(Stream::of)
          .toArray(Class<?>[]::new);
  private static final Map<Jdk, Transcript> references = new HashMap<>();

  @TempDir static Path generated;

  @BeforeAll
  static void generateRecordingPools() throws IOException {
    RecordingPools.generateInto(generated);
  }

  @TestFactory
  Stream<DynamicNode> theAgentChangesNothing() {
    return compare("pooltune", Launch::agent, ALL);
  }

  @TestFactory
  Stream<DynamicNode> theLibraryActsAsTheJdksClass() {
    return compare("pooltune", DifferentialIT::library, ON_ANY_POOL_CLASS);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> theScenariosRepeatWithoutTheAgent() {
    return compare("jdk", launch -> launch, ALL);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> observingChangesNothing() {
    return compare("jdk", launch -> launch.agent("mode=observe"), ALL);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> theAgentChangesNothingOnTheJdksQueue() {
    return compare("pooltune", launch -> launch.agent("adoptQueues=false"), ALL);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> theLibraryUnderTheAgentActsAsTheJdksClass() {
    return compare("pooltune", launch -> library(launch).agent(), ON_ANY_POOL_CLASS);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> poolsBeyondTheLimitOnMBeansActAsBefore() {
    return compare(
        "pooltune", launch -> launch.agent("maxPools=1", "readOnly=true", "log=off"), ALL);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicNode> manyMoreRandomWalksAgree() {
    return PerJdk.onEach(
        Jdk.all(),
        jdk -> {
          Transcript reference = Transcript.of(launch(jdk).flags("-Drounds=12"), RandomWalks.class);
          return Transcript.of(launch(jdk).flags("-Drounds=12").agent(), RandomWalks.class)
              .agreesWith(reference);
        });
  }

  private static Stream<DynamicNode> compare(
      String engine, UnaryOperator<Launch> variant, Class<?>[] suites) {
    return PerJdk.onEach(
        Jdk.all(),
        jdk -> {
          if (!references.containsKey(jdk)) {
            references.put(jdk, Transcript.of(launch(jdk), ALL));
          }
          Transcript transcript = Transcript.of(variant.apply(launch(jdk)), suites);
          assertThat(transcript.engine()).isEqualTo(engine);
          return transcript.agreesWith(references.get(jdk));
        });
  }

  private static Launch launch(Jdk jdk) {
    Launch launch = Transcript.verifying(jdk).classPath(List.of(generated));
    // The JVM logs each thread that it fails to start, with the time, on standard output.
    return jdk.feature() == 8
        ? launch
        : launch.flags(
            "-Xlog:disable",
            "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED");
  }

  private static Launch library(Launch launch) {
    return launch.flags("-Dlibrary=true").classPath(Library.classPath());
  }
}
