package dev.pooltune.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Hosts in which something else rewrites {@code ThreadPoolExecutor} too. */
class OtherAgentsIT {
  enum Order {
    OURS_FIRST,
    THEIRS_FIRST;

    Launch launch(Jdk jdk, Path otherAgent) {
      String theirs = "-javaagent:" + otherAgent;
      Launch launch = Launch.on(jdk);
      return this == OURS_FIRST ? launch.agent().flags(theirs) : launch.flags(theirs).agent();
    }
  }

  static Stream<Arguments> everyJdk() {
    return inBothOrders(Jdk.all().stream());
  }

  /** For an agent that takes many seconds to start. */
  static Stream<Arguments> currentAndNewestJdk() {
    List<Jdk> all = Jdk.all();
    return inBothOrders(Stream.of(Jdk.current(), all.get(all.size() - 1)).distinct());
  }

  private static Stream<Arguments> inBothOrders(Stream<Jdk> jdks) {
    return jdks.flatMap(jdk -> Stream.of(Order.values()).map(order -> Arguments.of(jdk, order)));
  }

  @ParameterizedTest
  @MethodSource("everyJdk")
  void transmittableThreadLocalsReachTasks(Jdk jdk, Order order) throws Exception {
    // Its manifest puts it on the boot class path by its original file name.
    Path agent = Artifacts.dependencies("transmittable-thread-local").get(0);

    assertContextReachesTasks(order.launch(jdk, agent).start(ContextProgram.class, "ttl"));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("currentAndNewestJdk")
  void openTelemetryContextReachesTasks(Jdk jdk, Order order) throws Exception {
    assertContextReachesTasks(
        order
            .launch(jdk, Artifacts.jar("opentelemetry-agent"))
            .flags("-XX:TieredStopAtLevel=1")
            // It must send nothing, and ask no cloud's metadata service where it runs.
            .flags(
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.java.enabled.resource.providers="
                    + "io.opentelemetry.instrumentation.resources.OsResourceProvider",
                "-Dotel.resource.providers.aws.enabled=false",
                "-Dotel.resource.providers.azure.enabled=false",
                "-Dotel.resource.providers.gcp.enabled=false")
            .classPath(Artifacts.dependencies("opentelemetry-"))
            .start(ContextProgram.class, "opentelemetry"));
  }

  private static void assertContextReachesTasks(ForkedJvm jvm) throws Exception {
    ForkedJvm.Result result = jvm.finish();
    assertThat(result.out().lines())
        .as(result.err())
        .containsExactly(
            "execute, engine: pooltune",
            "submit, engine: pooltune",
            "runAsync, engine: pooltune",
            "schedule, engine: pooltune");
    assertThat(result.err()).doesNotContain("pooltune:", "Exception");
    assertThat(result.status()).isZero();
  }

  static List<Jdk> jdksThatTheOlderByteBuddyKnows() {
    return Jdk.between(8, 20);
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdksThatTheOlderByteBuddyKnows")
  void hostKeepsItsOwnOlderByteBuddy(Jdk jdk) throws Exception {
    Host host =
        launch ->
            launch
                .flags("-javaagent:" + Artifacts.jar("older-byte-buddy-agent"))
                .classPath(List.of(Artifacts.jar("older-byte-buddy")))
                .start(ByteBuddyProgram.class);

    String output =
        host.assertUnchanged(
            jdk, jmx -> assertThat(jmx.poolNames()).contains("ByteBuddyProgram.main"));

    assertThat(output.lines())
        .contains("shutdowns advised: 1", "newest Java known: 20", "hello from a generated class");
  }
}
