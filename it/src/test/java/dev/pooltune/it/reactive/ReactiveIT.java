package dev.pooltune.it.reactive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.harness.Patience;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Netty, Reactor, RxJava and Kotlin, each in its oldest and its newest supported version. */
@Tag("slow")
class ReactiveIT {
  @ParameterizedTest
  @ValueSource(strings = {"netty-4.1.2", "newest"})
  void aBlockedLoopIsFoundWithItsFrameAndOneInSelectIsIdle(String version) throws Exception {
    try (ForkedJvm host = start(launch(version).agent(), NettyHost.class);
        Jmx jmx = host.connect()) {
      assertThat(jmx.poolNames()).hasSize(2);
      Bean loops = pool(jmx, "loop");
      Patience.await().until(() -> loops.number("ActiveCount") == 0);
      assertThat(loops.number("PoolSize")).isEqualTo(2);
      assertThat(loops.number("CompletedTaskCount")).isGreaterThan(100);
      assertThat(loops.number("FailedTaskCount")).isEqualTo(1);
      assertThat(loops.number("RunTimeMillisP99")).isPositive();
      assertThatThrownBy(() -> loops.set("MaximumPoolSize", 3)).isNotNull();

      for (String where : List.of("read", "task")) {
        host.send(where);
        awaitDiagnosis(
            loops, "STUCK: an event loop", "a semaphore", "NettyHost$Orders.find(NettyHost.java:");
        host.send("release");
        awaitDiagnosis(loops, "OK");
      }
      assertThat(pool(jmx, "blocking").number("ActiveCount")).isEqualTo(1);
      assertThat(pool(jmx, "blocking").text("Diagnosis")).doesNotContain("event loop");

      host.send("shut down");
      Patience.await().until(() -> jmx.poolNames().size() == 1);
    }
  }

  @Test
  void aLoopThatWasBlockedBeforeTheAgentCameIsFound() throws Exception {
    try (ForkedJvm host = start(launch("newest"), NettyHost.class);
        Jmx jmx = host.connect()) {
      host.send("read");
      host.awaitLine("finding");
      attachTo(host);
      awaitDiagnosis(pool(jmx, "loop"), "STUCK: an event loop", "Orders.find");
      host.send("release");
      awaitDiagnosis(pool(jmx, "loop"), "OK");
    }
  }

  @Test
  void aVersionThatDoesNotFitIsSkippedAndSaysSo() throws Exception {
    try (ForkedJvm host = start(launch("netty-4.1.0").agent(), NettyHost.class);
        Jmx jmx = host.connect()) {
      assertThat(jmx.poolNames()).noneMatch(name -> name.startsWith("loop"));
      assertThat((String[]) jmx.agent().get("SkippedLibraries"))
          .singleElement()
          .asString()
          .contains("NioEventLoopGroup of an unknown version");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "reactor-3.4, reactor, elastic, parallel",
    "newest, reactor, elastic, parallel",
    "rxjava-2, io.reactivex, RxCachedThreadScheduler, RxComputationThreadPool",
    "rxjava-3, io.reactivex.rxjava3, RxCachedThreadScheduler, RxComputationThreadPool"
  })
  void aSchedulerIsOnePoolThatCannotBeGrown(
      String version, String library, String elastic, String fixed) throws Exception {
    try (ForkedJvm host = start(launch(version).agent(), SchedulerHost.class, library);
        Jmx jmx = host.connect()) {
      Bean pool = jmx.pool(elastic);
      Patience.await().until(() -> pool.number("CompletedTaskCount") == SchedulerHost.THREADS);
      Patience.await().until(() -> jmx.pool(fixed).number("FailedTaskCount") == 1);
      Patience.await().until(() -> pool.text("ThreadNamePattern").startsWith(elastic));

      assertThat(jmx.poolNames()).hasSizeLessThan(6).noneMatch(name -> name.contains("Shutdown"));
      assertThat(pool.number("PoolSize")).isEqualTo(SchedulerHost.THREADS);
      assertThat(pool.number("RunTimeMillisP99")).isPositive();
      assertThat(pool.number("QueueWaitMillisP99")).isNotNaN();
      assertThat(jmx.agent().number("UnhealthyPoolCount")).isZero();
      assertThatThrownBy(() -> pool.invoke("apply", "corePoolSize=2"))
          .hasMessageContaining("fixed when it is made");
      if (library.equals("reactor")) {
        assertThat(pool.number("MaximumPoolSize")).isEqualTo(SchedulerHost.THREADS);
        host.send("dispose");
        Patience.await().until(() -> !jmx.poolNames().contains(elastic));
      }
    }
  }

  @Test
  void aSchedulerThatIsOlderThanTheAgentIsOnePoolToo() throws Exception {
    try (ForkedJvm host = start(launch("newest"), SchedulerHost.class, "reactor");
        Jmx jmx = host.connect()) {
      attachTo(host);
      assertThat(jmx.poolNames()).filteredOn(name -> name.startsWith("elastic")).hasSize(1);
      assertThat(jmx.pool("elastic").number("PoolSize")).isEqualTo(SchedulerHost.THREADS);
      host.send("overload one");
      awaitDiagnosis(jmx.pool("elastic"), "SATURATED", "only 1 of 40", "spread the work");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "newest, reactor, elastic, 40",
    "coroutines-1.6, kotlin, Dispatchers.IO, 64",
    "coroutines-1.11, kotlin, Dispatchers.IO, 64"
  })
  void anOverloadIsFoundWithItsCause(String version, String library, String name, int threads)
      throws Exception {
    Launch launch = launch(version).flags("-XX:ActiveProcessorCount=2").agent();
    try (ForkedJvm host = start(launch, SchedulerHost.class, library);
        Jmx jmx = host.connect()) {
      host.send("overload");
      awaitDiagnosis(
          jmx.pool(name),
          "SATURATED: all " + threads + " workers are busy",
          "sleeping in SchedulerHost.query",
          "in the application");
      assertThat(jmx.agent().number("UnhealthyPoolCount")).isEqualTo(1);
      if (library.equals("kotlin")) {
        assertThat(jmx.pool("Dispatchers.Default").number("CorePoolSize")).isEqualTo(2);
      }
    }
  }

  private static Launch launch(String version) {
    Launch launch = Launch.on(Jdk.current()).remoteJmx().flags("-XX:TieredStopAtLevel=1");
    if (!version.equals("newest")) {
      launch.classPath(List.of(Artifacts.jar(version), Artifacts.jar("kotlin")));
    }
    return launch
        .classPath(List.of(Artifacts.TEST_CLASSES))
        .classPath(Artifacts.reactive(version.equals("newest") ? "" : "react"));
  }

  private static ForkedJvm start(Launch launch, Class<?> main, String... arguments) {
    ForkedJvm host = launch.start(main, arguments);
    host.awaitLine("ready");
    return host;
  }

  private static void attachTo(ForkedJvm host) throws IOException {
    Launch.on(Jdk.current())
        .startJar(Artifacts.AGENT_JAR, "attach", Long.toString(host.pid()), "--timeout=120")
        .finish()
        .cleanOutput();
  }

  /** Netty numbers its groups. */
  private static Bean pool(Jmx jmx, String prefix) throws Exception {
    return jmx.pool(
        jmx.poolNames().stream().filter(name -> name.startsWith(prefix)).findFirst().orElseThrow());
  }

  private static void awaitDiagnosis(Bean pool, String... parts) {
    Patience.await().untilAsserted(() -> assertThat(pool.text("Diagnosis")).contains(parts));
  }
}
