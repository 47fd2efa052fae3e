package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import dev.pooltune.it.hosts.shop.ShopApplication;
import java.nio.file.Path;
import java.util.List;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A Spring Boot fat jar, tuned over remote JMX. */
class SpringBootIT {
  @TempDir static Path folder;
  private static Path fatJar;
  private static ForkedJvm shop;
  private static Jmx jmx;

  @BeforeAll
  static void openShop() throws Exception {
    List<Path> library = Artifacts.dependencies("pooltune-core", "HdrHistogram");
    fatJar = Archives.fatJar(folder, ShopApplication.class, library);
    shop = start(Launch.on(Jdk.current()).agent("log=warn").remoteJmx());
    jmx = shop.connect();
  }

  private static ForkedJvm start(Launch launch) {
    ForkedJvm jvm =
        launch.startJar(
            fatJar,
            "--spring.main.banner-mode=off",
            "--logging.level.root=warn",
            "--spring.jmx.enabled=true");
    jvm.awaitLine("open for business");
    return jvm;
  }

  @AfterEach
  void dropChanges() throws Exception {
    jmx.pool("task").invoke("reset");
  }

  @AfterAll
  static void shopExitsByItselfAndSilently() throws Exception {
    try (ForkedJvm running = shop) {
      jmx.close();
      running.finish().cleanOutput();
    }
  }

  @Test
  void asyncAndScheduledPoolsAreNamedAfterTheirThreadsAndRunOnOurEngine() throws Exception {
    assertThat(jmx.poolNames()).contains("task", "scheduling");
    assertThat(shop.out())
        .contains("@Async on task-1, engine: pooltune")
        .contains("@Scheduled on scheduling-1, engine: pooltune");
    assertThat(jmx.pool("task").get("CorePoolSize")).isEqualTo(8);
    assertThat(jmx.pool("task").get("CreationSite"))
        .isEqualTo("Spring bean applicationTaskExecutor");
    await().until(() -> jmx.pool("scheduling").number("CompletedTaskCount") > 1);
  }

  @Test
  void resizingDrainsTheBacklog() throws Exception {
    Jmx.Bean pool = jmx.pool("task");
    shop.send("mail 1000");
    shop.awaitLine("mail queued");
    assertThat(pool.number("QueueLength")).isGreaterThan(200);
    assertThat(pool.get("PoolSize")).isEqualTo(8);

    pool.set("CorePoolSize", 200);

    // On a busy machine the backlog can be gone before the last new worker has started.
    String threads = shop.awaitLine("threads that sent mail").replaceAll("\\D", "");
    assertThat(Integer.parseInt(threads)).isBetween(50, 200);
    assertThat(pool.get("QueueLength")).isEqualTo(0);
  }

  @Test
  void defaultPoolRefusesABoundedQueueUntilItsMaximumIsSet() throws Exception {
    Jmx.Bean pool = jmx.pool("task");
    assertThat(pool.get("MaximumPoolSize")).isEqualTo(Integer.MAX_VALUE);

    assertThatThrownBy(() -> pool.set("QueueCapacity", 100))
        .hasMessageContaining("Set a smaller maximumPoolSize first");
    assertThat(pool.get("QueueCapacity")).isEqualTo(Integer.MAX_VALUE);

    pool.set("MaximumPoolSize", 32);
    pool.set("QueueCapacity", 100);
    assertThat(pool.get("QueueCapacity")).isEqualTo(100);
  }

  @Test
  void workersStartedOverJmxAreLikeThoseOfTheSubmitter() throws Exception {
    Jmx.Bean pool = jmx.pool("Reports.createPool");
    shop.send("report 3");
    await().until(() -> pool.number("QueueLength") == 2);

    pool.set("CorePoolSize", 2);
    new Jmx.Bean(jmx.server(), new ObjectName("shop:type=OperatorConsole"))
        .invoke("setCorePoolSizeAsAdministrator", pool.name(), 3);

    shop.awaitLine("reports printed");
    assertThat(shop.out().lines().filter(line -> line.startsWith("worker: ")))
        .hasSize(3)
        .containsOnly(
            "worker: loader=LaunchedClassLoader daemon=false priority=3 group=reports operator=null");
  }

  @Test
  void beanFromTheLibraryBuilderHasOneMBeanBesideTheAgent() throws Exception {
    assertInvoicesPoolIsAsBuilt(jmx);
  }

  @Test
  void beanFromTheLibraryBuilderHasItsMBeanWithoutTheAgent() throws Exception {
    try (ForkedJvm plain = start(Launch.on(Jdk.current()).remoteJmx())) {
      try (Jmx plainJmx = plain.connect()) {
        assertThat(plainJmx.poolNames()).containsExactly("invoices");
        assertInvoicesPoolIsAsBuilt(plainJmx);
      }
      plain.finish().cleanOutput();
    }
  }

  private static void assertInvoicesPoolIsAsBuilt(Jmx client) throws Exception {
    assertThat(client.poolNames())
        .filteredOn(name -> name.contains("invoices"))
        .containsExactly("invoices");
    Jmx.Bean pool = client.pool("invoices");
    assertThat(pool.get("Engine")).isEqualTo("pooltune");
    assertThat(pool.get("CorePoolSize")).isEqualTo(2);
    assertThat(pool.get("MaximumPoolSize")).isEqualTo(4);
    assertThat(pool.get("QueueCapacity")).isEqualTo(50);
    assertThat(pool.get("RejectionPolicy")).isEqualTo("CallerRuns");
    await().until(() -> pool.number("CompletedTaskCount") == 1);
  }

  static List<Jdk> jdksThatSpringBootSupports() {
    return Jdk.between(17, Integer.MAX_VALUE);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("jdksThatSpringBootSupports")
  void printsAndExitsAsWithoutTheAgent(Jdk jdk) throws Exception {
    Host host = SpringBootIT::start;
    String output =
        host.assertUnchanged(
            jdk, client -> assertThat(client.poolNames()).contains("task", "scheduling"));
    assertThat(output).contains("@Async on task-1", "@Scheduled on scheduling-1");
  }
}
