package dev.pooltune.it.adapters;

import static dev.pooltune.it.adapters.LibraryHost.TASK_MILLIS;
import static dev.pooltune.it.adapters.LibraryHost.TIMED_TASKS;
import static dev.pooltune.it.harness.Patience.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each supported library's real jar, in a class loader of its own that sees only the JDK. */
class AdaptersIT {
  private static final int TASKS = LibraryHost.BLOCKED_TASKS;

  private static final Library TOMCAT_9 =
      new Library("tomcat", "http-nio-8080-exec", 8, jars("tomcat-9"));
  private static final Library JETTY_9 = new Library("jetty", "qtp", 8, jars("jetty-util-9"));
  private static final List<Path> JBOSS_3 =
      Artifacts.dependencies("jboss-threads", "jboss-logging", "wildfly-common", "smallrye-common");
  private static final List<Library> LIBRARIES =
      List.of(
          TOMCAT_9,
          new Library("tomcat", "http-nio-8010-exec", 11, jars("tomcat-10")),
          new Library("tomcat", "http-nio-8011-exec", 17, jars("tomcat-11")),
          JETTY_9,
          new Library("jetty", "old-web", 8, jars("old-jetty-util")),
          new Library("jetty", "web", 17, Artifacts.dependencies("jetty-util", "slf4j-api")),
          new Library(
              "jboss",
              "wildfly",
              8,
              jars("jboss-threads-2", "wildfly-common-1", "jboss-logging-3.4")),
          new Library("jboss", "limited", 17, JBOSS_3),
          new Library("quarkus", "executor-thread", 17, JBOSS_3),
          new Library("forkjoin", "ForkJoinPool", 8, jars()));

  private record Library(String kind, String name, int oldestJdk, List<Path> jars) {
    String engine() {
      return kind.equals("quarkus") ? "jboss" : kind;
    }

    boolean isTunable() {
      return !kind.equals("forkjoin");
    }

    /** The same, with threads that do not lead to the pool. */
    Library hidden() {
      return new Library(kind, "hidden-" + name, oldestJdk, jars);
    }

    @Override
    public String toString() {
      String path = jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
      return kind + "," + name + "," + path;
    }
  }

  static Stream<Jdk> otherJdks() {
    return Jdk.all().stream().filter(jdk -> !jdk.equals(Jdk.current()));
  }

  @Test
  void poolsAreManagedFromTheStart() throws Exception {
    poolsAreManagedFromTheStartOn(Jdk.current());
  }

  @Test
  void jetty9TakesAKeepAliveThatItsReservedThreadsRefuse() throws Exception {
    Library reserving = new Library("jetty", "reserving", 8, JETTY_9.jars());
    try (ForkedJvm host = start(Launch.on(Jdk.current()).agent("log=warn"), List.of(reserving));
        Jmx jmx = host.connect()) {
      await().untilAsserted(() -> assertThat(jmx.poolNames()).contains("reserving"));
      jmx.pool("reserving").set("KeepAliveTimeMillis", 1_500L);
      obey(host, "task");

      assertThat(jmx.pool("reserving").get("KeepAliveTimeMillis")).isEqualTo(1_500L);
      assertThat(host.err()).doesNotContain("setIdleTimeout");
    }
  }

  @Tag("slow")
  @Test
  void poolsAreFoundOnAttaching() throws Exception {
    poolsAreFoundOnAttachingOn(Jdk.current());
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("otherJdks")
  void poolsAreManagedFromTheStartOn(Jdk jdk) throws Exception {
    List<Library> libraries = librariesFor(jdk);
    try (ForkedJvm host = start(Launch.on(jdk).agent("log=warn"), libraries);
        Jmx jmx = host.connect()) {
      await().untilAsserted(() -> assertThat(jmx.poolNames()).containsAll(names(libraries)));
      obey(host, "block");
      diagnoseTuneAndDrop(host, jmx, libraries);
    }
  }

  @Tag("slow")
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("otherJdks")
  void poolsAreFoundOnAttachingOn(Jdk jdk) throws Exception {
    List<Library> visible = librariesFor(jdk);
    List<Library> hidden =
        visible.stream().filter(Library::isTunable).map(Library::hidden).toList();
    List<Library> all = Stream.concat(visible.stream(), hidden.stream()).toList();
    try (ForkedJvm host = start(Launch.on(jdk).flags("-Djboss.threads.eqe.statistics=true"), all);
        Jmx jmx = host.connect()) {
      attach(jdk, host);
      assertThat(jmx.poolNames())
          .containsAll(names(visible))
          .doesNotContainAnyElementsOf(names(hidden));
      obey(host, "task");
      await().untilAsserted(() -> assertThat(jmx.poolNames()).containsAll(names(hidden)));
      obey(host, "block");
      diagnoseTuneAndDrop(host, jmx, all);
    }
  }

  static Stream<Arguments> oldestAndCurrentJdk() {
    return Stream.of(Jdk.all().get(0), Jdk.current())
        .distinct()
        .flatMap(jdk -> Stream.of(Arguments.of(jdk, false), Arguments.of(jdk, true)));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("oldestAndCurrentJdk")
  void tasksAreCountedAndTimedOnEveryEngine(Jdk jdk, boolean attached) throws Exception {
    List<Library> libraries = new ArrayList<>(librariesFor(jdk));
    libraries.removeIf(library -> !library.isTunable());
    libraries.add(new Library("jdk", "orders", 8, jars()));
    Launch launch = attached ? Launch.on(jdk) : Launch.on(jdk).agent("mode=observe");
    try (ForkedJvm host = start(launch, libraries);
        Jmx jmx = host.connect()) {
      if (attached) {
        attach(jdk, host);
      }
      List<Bean> pools = new ArrayList<>();
      List<Double> completed = new ArrayList<>();
      for (String name : jmx.poolNames()) {
        Bean pool = jmx.pool(name);
        await().until(() -> pool.number("ActiveCount") == 0);
        pools.add(pool);
        completed.add(pool.number("CompletedTaskCount"));
      }
      assertThat(pools).hasSameSizeAs(libraries);
      obey(host, "timed");
      for (int index = 0; index < pools.size(); index++) {
        assertMetered(pools.get(index), completed.get(index));
      }
    }
  }

  @Tag("slow")
  @Test
  void aLowerMaximumThrottlesABusyPoolAndShedsIdleThreads() throws Exception {
    List<Library> libraries =
        librariesFor(Jdk.current()).stream().filter(Library::isTunable).toList();
    try (ForkedJvm host = start(Launch.on(Jdk.current()).agent("log=warn"), libraries);
        Jmx jmx = host.connect()) {
      obey(host, "flood");
      resize(jmx, libraries, 40);
      resize(jmx, libraries, 5);
      for (Library library : libraries) {
        Bean pool = jmx.pool(library.name());
        double completed = pool.number("CompletedTaskCount");
        await().until(() -> pool.number("CompletedTaskCount") > completed);
        assertThat(pool.number("QueueLength")).as(library.name()).isGreaterThan(40);
      }
      resize(jmx, libraries, 40);
      obey(host, "calm");
      awaitEmptyQueues(jmx, libraries);
      resize(jmx, libraries, 5);
      assertThat(host.err()).doesNotContain("pooltune:");
    }
  }

  @Tag("slow")
  @Test
  void threadsThatAreOlderThanTheAgentLeaveOnceIdleAndTheReplySaysSo() throws Exception {
    List<Library> libraries =
        librariesFor(Jdk.current()).stream()
            .filter(library -> List.of("jetty", "jboss").contains(library.engine()))
            .toList();
    try (ForkedJvm host = start(Launch.on(Jdk.current()), libraries);
        Jmx jmx = host.connect()) {
      obey(host, "flood");
      attach(Jdk.current(), host);
      assertThat((String[]) jmx.pool("web").invoke("apply", "maximumPoolSize=3"))
          .hasSize(2)
          .anyMatch(line -> line.contains("until nothing is queued"));
      obey(host, "calm");
      awaitEmptyQueues(jmx, libraries);
      resize(jmx, libraries, 2);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.pooltune.it.harness.Jdk#all")
  void theCommonPoolAppearsAsTheApplicationConfiguredItAndTheSchedulerDoesNot(Jdk jdk)
      throws Exception {
    String[] alone = withoutTheAgent(jdk);
    try (ForkedJvm host = start(Launch.on(jdk).agent(), List.of());
        Jmx jmx = host.connect()) {
      obey(host, "common");
      assertThat(host.out().lines()).containsExactly(alone);
      assertThat(jmx.poolNames())
          .filteredOn(name -> name.contains("ForkJoin"))
          .containsExactly("ForkJoinPool.commonPool");
      assertThat(host.err()).isEmpty();
    }
  }

  @Test
  void theSettingsFileAppliesAndExcludedOrUnknownPoolsAreLeftAlone(@TempDir Path folder)
      throws Exception {
    Path settings =
        Files.writeString(folder.resolve("pools.properties"), "http-*.maximumPoolSize=6\n");
    List<Library> libraries = List.of(TOMCAT_9, JETTY_9, unknownJetty(folder));
    Launch launch =
        Launch.on(Jdk.current()).agent("config=" + settings, "exclude=qtp", "log=debug");
    try (ForkedJvm host = start(launch, libraries);
        Jmx jmx = host.connect()) {
      await()
          .untilAsserted(
              () -> assertThat(jmx.pool(TOMCAT_9.name()).get("MaximumPoolSize")).isEqualTo(6));
      obey(host, "task");
      assertThat(jmx.poolNames()).containsExactly(TOMCAT_9.name());
      assertThat(host.err()).containsOnlyOnce("QueuedThreadPool of an unknown version");
    }
  }

  private static void assertMetered(Bean pool, double completedBefore) throws Exception {
    String name = pool.name().toString();
    await().alias(name).until(() -> pool.number("FailedTaskCount") == 2);
    await().alias(name).until(() -> pool.number("ActiveCount") == 0);
    await()
        .alias(name)
        .until(() -> pool.number("CompletedTaskCount") == completedBefore + TIMED_TASKS + 2);
    await().alias(name).until(() -> pool.number("RunTimeMillisP50") >= TASK_MILLIS * 0.9);
    // Four workers take the tasks in ten rounds.
    assertThat(pool.number("QueueWaitMillisP99")).as(name).isGreaterThan(TASK_MILLIS * 4);
    await()
        .untilAsserted(
            () ->
                assertThat((String[]) pool.get("Failures"))
                    .anyMatch(
                        line ->
                            line.contains("LibraryHost.fail") && line.contains("out of stock")));
  }

  /** Sets each pool's maximum, and waits until the pools have that many threads. */
  private static void resize(Jmx jmx, List<Library> libraries, int maximum) throws Exception {
    long start = System.nanoTime();
    for (Library library : libraries) {
      jmx.pool(library.name()).invoke("apply", "maximumPoolSize=" + maximum);
    }
    for (Library library : libraries) {
      Bean pool = jmx.pool(library.name());
      // Idle threads that leave at the same moment can take a pool below its maximum.
      int least = pool.number("QueueLength") > 0 ? maximum : 0;
      await()
          .alias(library.name())
          .until(() -> pool.number("PoolSize"), size -> size >= least && size <= maximum);
    }
    System.out.printf("%d threads in %d ms%n", maximum, (System.nanoTime() - start) / 1_000_000);
  }

  private static void awaitEmptyQueues(Jmx jmx, List<Library> libraries) throws Exception {
    for (Library library : libraries) {
      Bean pool = jmx.pool(library.name());
      await().until(() -> pool.number("QueueLength") + pool.number("ActiveCount") == 0);
    }
  }

  private static void attach(Jdk jdk, ForkedJvm host) throws Exception {
    Launch.on(jdk)
        .startJar(Artifacts.AGENT_JAR, "attach", Long.toString(host.pid()), "log=warn")
        .finish()
        .cleanOutput();
  }

  private static void diagnoseTuneAndDrop(ForkedJvm host, Jmx jmx, List<Library> libraries)
      throws Exception {
    for (Library library : libraries) {
      Bean pool = jmx.pool(library.name());
      await().untilAsserted(() -> assertThat(pool.text("Diagnosis")).contains("SATURATED"));
      assertThat(pool.get("Engine")).isEqualTo(library.engine());
      await()
          .untilAsserted(
              () ->
                  assertThat(pool.text("Diagnosis"))
                      .contains("semaphore", "LibraryHost.waitAtGate"));
      assertThat((String[]) pool.invoke("runningTasks")).as(library.name()).hasSize(4);
      assertThat(pool.get("ActiveCount")).isEqualTo(4);
      assertThat(pool.get("FailedTaskCount")).isEqualTo(library.isTunable() ? 0L : -1L);
      assertThat(pool.get("QueueLength")).as(library.name()).isEqualTo(TASKS - 4);
      if (library.isTunable()) {
        assertThat((String[]) pool.invoke("queuedTasks"))
            .containsExactly("6 LibraryHost.waitAtGate");
        raiseMaximum(pool);
        changeOtherSettings(pool, library.kind());
      } else {
        assertThat(writableAttributes(pool)).isEmpty();
        assertThat(pool.get("CorePoolSize")).isEqualTo(4);
      }
    }
    obey(host, "maxima");
    for (Library library : libraries.stream().filter(Library::isTunable).toList()) {
      assertThat(host.out()).contains("maximum of " + library.name() + " is 12");
      Bean pool = jmx.pool(library.name());
      await().untilAsserted(() -> assertThat(pool.text("Diagnosis")).doesNotContain("SATURATED"));
      pool.invoke("reset");
      assertThat(pool.get("MaximumPoolSize")).isEqualTo(4);
    }
    obey(host, "drop");
    await()
        .untilAsserted(
            () -> assertThat(jmx.poolNames()).doesNotContainAnyElementsOf(names(libraries)));
    assertThat(host.err()).doesNotContain("pooltune:");
  }

  /** No task arrives meanwhile, so the change itself must start the threads. */
  private static void raiseMaximum(Bean pool) throws Exception {
    Object core = pool.get("CorePoolSize");
    pool.set("MaximumPoolSize", 12);
    await().untilAsserted(() -> assertThat(pool.get("QueueLength")).isEqualTo(0));
    assertThat(pool.get("PoolSize")).isEqualTo(TASKS);
    assertThat(pool.get("CorePoolSize")).isEqualTo(core);
  }

  private static void changeOtherSettings(Bean pool, String kind) throws Exception {
    pool.set("KeepAliveTimeMillis", 1_500L);
    pool.set("CorePoolSize", 3);
    List<String> writable = new ArrayList<>();
    writable.addAll(List.of("CorePoolSize", "MaximumPoolSize", "KeepAliveTimeMillis", "AutoSize"));
    if (kind.equals("jetty")) {
      assertThatThrownBy(() -> pool.set("MaximumPoolSize", 1)).hasMessageContaining("acceptors");
    } else {
      writable.add("AllowCoreThreadTimeOut");
      pool.set("AllowCoreThreadTimeOut", true);
      assertThat(pool.get("AllowCoreThreadTimeOut")).isEqualTo(true);
    }
    if (kind.equals("jboss")) {
      writable.add("QueueCapacity");
      pool.set("QueueCapacity", 77);
    }
    assertThat(pool.get("QueueCapacity")).isEqualTo(kind.equals("jboss") ? 77 : Integer.MAX_VALUE);
    assertThat(pool.get("KeepAliveTimeMillis")).isEqualTo(1_500L);
    assertThat(pool.get("CorePoolSize")).isEqualTo(3);
    assertThat(writableAttributes(pool)).containsExactlyInAnyOrderElementsOf(writable);
  }

  /** A class with the names that the agent looks for, and none of the methods that it needs. */
  private static Library unknownJetty(Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("QueuedThreadPool.java"),
            """
            package org.eclipse.jetty.util.thread;
            public class QueuedThreadPool implements java.util.concurrent.Executor {
              private volatile Runnable job;
              class Runner implements Runnable { public void run() { job.run(); } }
              public void execute(Runnable next) { job = next; new Thread(new Runner()).start(); }
            }
            """);
    String[] arguments = {"-d", folder.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return new Library("org.eclipse.jetty.util.thread.QueuedThreadPool", "odd", 8, List.of(folder));
  }

  private static String[] withoutTheAgent(Jdk jdk) throws Exception {
    try (ForkedJvm host = start(Launch.on(jdk), List.of())) {
      obey(host, "common");
      return host.out().lines().toArray(String[]::new);
    }
  }

  private static ForkedJvm start(Launch launch, List<Library> libraries) {
    String[] descriptions = libraries.stream().map(Library::toString).toArray(String[]::new);
    ForkedJvm host =
        launch
            .flags("-XX:SoftRefLRUPolicyMSPerMB=0")
            .remoteJmx()
            .start(LibraryHost.class, descriptions);
    host.awaitLine("ready");
    return host;
  }

  private static void obey(ForkedJvm host, String command) throws Exception {
    host.send(command);
    host.awaitLine("done " + command);
  }

  private static List<String> writableAttributes(Bean pool) throws Exception {
    return Stream.of(pool.server().getMBeanInfo(pool.name()).getAttributes())
        .filter(MBeanAttributeInfo::isWritable)
        .map(MBeanAttributeInfo::getName)
        .toList();
  }

  private static List<Library> librariesFor(Jdk jdk) {
    return LIBRARIES.stream().filter(library -> library.oldestJdk() <= jdk.feature()).toList();
  }

  private static List<String> names(List<Library> libraries) {
    return libraries.stream().map(Library::name).toList();
  }

  private static List<Path> jars(String... names) {
    return Stream.of(names).map(Artifacts::jar).toList();
  }
}
