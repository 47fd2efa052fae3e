package dev.pooltune.it.bench;

import dev.pooltune.it.bench.fork.Fork;
import dev.pooltune.it.bench.fork.Library;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A column of the results: a library, in a JVM with or without an agent. */
enum Contender {
  POOLTUNE("pooltune", Library.JDK),
  POOLTUNE_READ("pooltune, read", Library.JDK),
  POOLTUNE_PROFILED("pooltune, profiled", Library.JDK),
  POOLTUNE_OBSERVING("pooltune", Library.JDK),
  JDK("JDK", Library.JDK),
  MICROMETER("Micrometer", Library.MICROMETER),
  JBOSS("JBoss", Library.JBOSS),
  JETTY("Jetty", Library.JETTY),
  FORK_JOIN("ForkJoinPool", Library.FORK_JOIN),
  JMX_EXPORTER("jmx_exporter", Library.JDK),
  TRANSMITTABLE_THREAD_LOCAL("TransmittableThreadLocal", Library.JDK);

  final String title;
  final Library library;

  Contender(String title, Library library) {
    this.title = title;
    this.library = library;
  }

  Launch launch(Jdk jdk) throws IOException {
    Launch launch = Launch.on(jdk).classPath(List.of(Artifacts.TEST_CLASSES));
    return switch (this) {
      case POOLTUNE -> launch.agent();
      case POOLTUNE_OBSERVING ->
          launch.agent("mode=observe").flags("-D" + Fork.OBSERVING + "=true");
      case POOLTUNE_READ -> launch.agent().flags("-D" + Fork.READER + "=true");
      case POOLTUNE_PROFILED -> launch.agent().flags("-D" + Fork.PROFILER + "=true");
      case JMX_EXPORTER -> {
        Path settings = Files.writeString(Artifacts.TARGET.resolve("exporter.yaml"), "rules: []\n");
        yield launch.flags(
            "-javaagent:%s=127.0.0.1:%s:%s"
                .formatted(Artifacts.jar("jmx-exporter"), Launch.freePort(), settings));
      }
      case TRANSMITTABLE_THREAD_LOCAL -> {
        // Its manifest puts it on the boot class path only under its original file name.
        Path jar = Artifacts.jar("transmittable-thread-local");
        yield launch.flags("-Xbootclasspath/a:" + jar, "-javaagent:" + jar);
      }
      default -> launch;
    };
  }
}
