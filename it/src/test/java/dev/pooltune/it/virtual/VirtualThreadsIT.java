package dev.pooltune.it.virtual;

import static dev.pooltune.it.harness.Patience.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Virtual threads as pools, on each JDK at hand that has them. */
public class VirtualThreadsIT {
  private static final String CARRIERS = "virtual-thread-carriers";

  @TempDir Path folder;

  static List<Jdk> jdks() {
    return Jdk.between(21, Integer.MAX_VALUE);
  }

  static List<Jdk> newest() {
    return jdks().stream().skip(Math.max(0, jdks().size() - 1)).toList();
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdks")
  void eachSourceIsOnePool(Jdk jdk) throws Exception {
    Launch launch = Launch.on(jdk).flags("-Xverify:all").agent().remoteJmx();
    try (ForkedJvm jvm = launch.start(Sources.class)) {
      run(jvm, "everyWay");
      try (Jmx jmx = jvm.connect()) {
        await().until(() -> jmx.poolNames().contains(CARRIERS));
        assertThat(sourcesIn(jmx))
            .containsExactly("Sources.forOneRequest", "Sources.inBackground", "job", "mail");
        Jmx.Bean mail = jmx.pool("mail");
        awaitValue(mail, "CompletedTaskCount", 4);
        assertThat(mail.get("FailedTaskCount")).isEqualTo(3L);
        assertThat((String[]) mail.get("Failures"))
            .singleElement()
            .asString()
            .contains("3 x Sources.fail", "no mail");
        assertThat(mail.number("RunTimeMillisMax")).isPositive();
        assertThat(mail.get("ThreadNamePattern")).isEqualTo("mail-*");
        assertThat(mail.get("MaximumPoolSize")).isEqualTo(Integer.MAX_VALUE);
        assertThatThrownBy(() -> mail.invoke("apply", "corePoolSize=3"))
            .hasMessageContaining("Set maximumPoolSize");
        awaitValue(jmx.pool("Sources.forOneRequest"), "CompletedTaskCount", 30);
        run(jvm, "endlessNames");
        assertThat(jmx.poolNames()).hasSizeLessThan(30);
      }
    }
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdks")
  void theLimitHoldsUntilInterruptionOrReset(Jdk jdk) throws Exception {
    Path file = Files.writeString(folder.resolve("pools.properties"), "held.maxPoolSize=3");
    try (ForkedJvm jvm = Launch.on(jdk).agent("config=" + file).remoteJmx().start(Sources.class)) {
      run(jvm, "holdTen");
      try (Jmx jmx = jvm.connect()) {
        Jmx.Bean pool = jmx.pool("held");
        awaitSplit(pool, 3, 7);
        await()
            .untilAsserted(
                () ->
                    assertThat((String[]) pool.invoke("runningTasks"))
                        .hasSize(3)
                        .allMatch(task -> task.contains("Sources.hold(")));
        pool.set("MaximumPoolSize", 5);
        awaitSplit(pool, 5, 5);
        pool.set("MaximumPoolSize", 1);
        run(jvm, "releaseOne");
        awaitSplit(pool, 4, 5);
        run(jvm, "interruptAll");
        assertThat(jvm.out().lines().filter("interrupted"::equals)).hasSize(9);
        awaitSplit(pool, 0, 0);
        assertThat(pool.number("QueueWaitMillisMax")).isPositive();

        jvm.send("holdTen");
        awaitSplit(pool, 1, 9);
        Files.writeString(file, "# No limit.");
        pool.invoke("reset");
        awaitSplit(pool, 10, 0);
        pool.set("MaximumPoolSize", 13);
        run(jvm, "flood");
        assertThat(jvm.awaitLine("at once")).matches("at once: [123]");
        awaitValue(pool, "CompletedTaskCount", 20_010);
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdks")
  void anAutomaticLimitComesDownBehindASemaphore(Jdk jdk) throws Exception {
    Path file = Files.writeString(folder.resolve("pools.properties"), "inLine.autoSize=1..50");
    Launch launch = Launch.on(jdk).agent("config=" + file).remoteJmx();
    try (ForkedJvm jvm = launch.start(Crowds.class, "inLine")) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        await().until(() -> jmx.poolNames().contains("inLine"));
        await().until(() -> jmx.pool("inLine").number("MaximumPoolSize") <= 10);
        await().until(() -> jmx.pool("inLine").number("ActiveCount") <= 10);
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdks")
  void attachingFindsAnOlderFactoryWithItsNextThread(Jdk jdk) throws Exception {
    try (ForkedJvm jvm = Launch.on(jdk).remoteJmx().start(Sources.class)) {
      run(jvm, "everyWay");
      Launch.on(jdk)
          .startJar(Artifacts.AGENT_JAR, "attach", Long.toString(jvm.pid()))
          .finish()
          .cleanOutput();
      run(jvm, "holdTen");
      try (Jmx jmx = jvm.connect()) {
        awaitSplit(jmx.pool("held"), 10, 0);
        await().until(() -> jmx.poolNames().contains(CARRIERS));
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("newest")
  void aPileUpIsFoundAndAHealthyCrowdIsNot(Jdk jdk) throws Exception {
    Path file = Files.writeString(folder.resolve("pools.properties"), "nested.maxPoolSize=600");
    Launch launch = Launch.on(jdk).agent("config=" + file).remoteJmx();
    String[] crowds = {"connections", "batch", "patient", "inLine", "hung", "nested"};
    try (ForkedJvm jvm = launch.start(Crowds.class, crowds)) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        await().until(() -> jmx.poolNames().containsAll(List.of(crowds)));
        // Longer than it takes for a task that stands still to count as stuck.
        await()
            .failFast(
                () -> {
                  for (String healthy : List.of("connections", "batch", "patient")) {
                    assertThat(jmx.pool(healthy).text("Diagnosis")).as(healthy).isEqualTo("OK");
                  }
                })
            .pollInterval(1, SECONDS)
            .until(() -> jmx.pool("connections").number("LongestRunningTaskMillis") > 36_000);
        assertThat(jmx.pool("patient").get("SuggestedPoolSize")).isEqualTo(-1);
        awaitDiagnosis(jmx.pool("inLine"), "piled up", "a semaphore in Crowds.query", "deadlock");
        awaitDiagnosis(jmx.pool("hung"), "piled up", "a future in Crowds.awaitAnswer");
        awaitDiagnosis(jmx.pool("nested"), "STARVED", "this same pool");
        jmx.pool("nested").set("MaximumPoolSize", Integer.MAX_VALUE);
        awaitValue(jmx.pool("nested"), "CompletedTaskCount", 1200);
      }
    }
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdks")
  void theCarriersNameTheFrameThatPinsThem(Jdk jdk) throws Exception {
    Launch launch = Launch.on(jdk).flags("-Djdk.virtualThreadScheduler.parallelism=1");
    try (ForkedJvm jvm = launch.agent().remoteJmx().start(Crowds.class, "pinned")) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        await().until(() -> jmx.poolNames().contains(CARRIERS));
        awaitDiagnosis(jmx.pool(CARRIERS), "pinned", "at " + Crowds.class.getName());
      }
    }
  }

  public static void awaitDiagnosis(Jmx.Bean pool, String... parts) throws Exception {
    await().untilAsserted(() -> assertThat(pool.text("Diagnosis")).contains(parts));
    System.out.println(pool.text("Diagnosis"));
  }

  public static List<String> sourcesIn(Jmx jmx) throws Exception {
    List<String> sources = new ArrayList<>();
    for (String name : jmx.poolNames()) {
      if (jmx.pool(name).text("Engine").equals("virtual")) {
        sources.add(name);
      }
    }
    return sources;
  }

  private static void run(ForkedJvm jvm, String command) throws Exception {
    jvm.send(command);
    jvm.awaitLine("done " + command);
  }

  private static void awaitSplit(Jmx.Bean pool, int running, int waiting) {
    awaitValue(pool, "ActiveCount", running);
    awaitValue(pool, "QueueLength", waiting);
  }

  private static void awaitValue(Jmx.Bean pool, String attribute, long value) {
    await()
        .untilAsserted(
            () -> assertThat(pool.number(attribute)).as(attribute).isEqualTo((double) value));
  }
}
