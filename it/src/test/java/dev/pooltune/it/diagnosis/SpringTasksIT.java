package dev.pooltune.it.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SpringTasksIT {
  private static final List<String> ASYNC = List.of("plain", "future", "completable", "decorated");
  private static final List<String> SCHEDULED = List.of("periodic", "cron");

  @Test
  void spring6() throws Exception {
    assertNamedAndCounted(
        6,
        Stream.of("aop", "beans", "context", "core", "expression")
            .map(module -> Artifacts.jar("spring-6-" + module))
            .toList());
  }

  @Test
  void spring7() throws Exception {
    assertNamedAndCounted(
        7,
        Artifacts.dependencies(
            "spring-aop", "spring-beans", "spring-context", "spring-core", "spring-expression"));
  }

  private static void assertNamedAndCounted(int version, List<Path> spring) throws Exception {
    try (ForkedJvm jvm =
        Launch.on(Jdk.current())
            .agent()
            .remoteJmx()
            .classPath(List.of(Artifacts.TEST_CLASSES))
            .classPath(spring)
            .classPath(Artifacts.dependencies("commons-logging", "micrometer-"))
            .start(SpringTasks.class)) {
      jvm.awaitLine("Spring " + version);
      try (Jmx jmx = jvm.connect()) {
        for (String name : Stream.concat(ASYNC.stream(), SCHEDULED.stream()).toList()) {
          await().until(() -> jmx.poolNames().contains(name));
          Jmx.Bean pool = jmx.pool(name);
          await().until(() -> pool.number("CompletedTaskCount") == SpringTasks.FAILURES);
          await().until(() -> ((String[]) pool.invoke("runningTasks")).length == 1);
          assertThat(((String[]) pool.invoke("runningTasks"))[0])
              .contains("has run SpringTasks.Reports." + name);
          assertThat(pool.number("FailedTaskCount")).as(name).isEqualTo(SpringTasks.FAILURES);
        }
        for (String name : ASYNC) {
          assertThat((String[]) jmx.pool(name).invoke("queuedTasks"))
              .containsExactly("1 SpringTasks.Reports." + name);
        }
      }
    }
  }
}
