package dev.pooltune.it.hosts;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Maven that runs this build, compiling two modules in parallel and offline. */
@Tag("slow")
class MavenIT {
  private static final Path HOME = Path.of(System.getProperty("maven.home"));
  private static final List<String> MODULES = List.of("left", "right");

  /** The parent pom's, which this build has already put into the local repository. */
  private static final String COMPILER_VERSION = "3.14.1";

  private static final String GOAL =
      "org.apache.maven.plugins:maven-compiler-plugin:" + COMPILER_VERSION + ":compile";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>%s</artifactId>
        <version>1</version>
        %s
      </project>
      """;
  private static final String AGGREGATOR =
      "<packaging>pom</packaging><modules><module>left</module><module>right</module></modules>";
  private static final String PAUSED_COMPILER =
      """
      <properties>
        <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        <maven.compiler.release>17</maven.compiler.release>
      </properties>
      <build><plugins><plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>%s</version>
        <configuration>
          <annotationProcessors><name>%s</name></annotationProcessors>
          <compilerArgs><arg>-processorpath</arg><arg><![CDATA[%s]]></arg></compilerArgs>
        </configuration>
      </plugin></plugins></build>
      """
          .formatted(COMPILER_VERSION, PausingProcessor.class.getName(), Artifacts.PROGRAMS);

  @TempDir Path folder;

  @Test
  void parallelBuildGivesTheSameClasses() throws Exception {
    List<Path> projects = new ArrayList<>();
    Host maven =
        launch -> {
          Path project = writeProject();
          projects.add(project);
          return compile(launch, project);
        };

    String output = maven.assertUnchanged(Jdk.current(), MavenIT::assertBothBuildersAreBusy);

    assertThat(output).contains("engine: jdk");
    for (String module : MODULES) {
      String compiled = module + "/target/classes/Part.class";
      assertThat(projects.get(1).resolve(compiled))
          .hasSameBinaryContentAs(projects.get(0).resolve(compiled));
    }
  }

  private static void assertBothBuildersAreBusy(Jmx jmx) throws Exception {
    assertThat(jmx.poolNames()).contains("MultiThreadedBuilder.build");
    Jmx.Bean builders = jmx.pool("MultiThreadedBuilder.build");
    await().until(() -> builders.number("ActiveCount") == MODULES.size());
  }

  private Path writeProject() throws IOException {
    Path project = Files.createTempDirectory(folder, "project");
    Files.writeString(project.resolve("pom.xml"), POM.formatted("whole", AGGREGATOR));
    for (String module : MODULES) {
      Path sources = Files.createDirectories(project.resolve(module + "/src/main/java"));
      Files.writeString(sources.resolve("Part.java"), "class Part { int " + module + "; }");
      Files.writeString(
          project.resolve(module + "/pom.xml"), POM.formatted(module, PAUSED_COMPILER));
    }
    return project;
  }

  /** Starts Maven as its {@code mvn} script does. */
  private static ForkedJvm compile(Launch launch, Path project) throws IOException {
    try (Stream<Path> boot = Files.list(HOME.resolve("boot"))) {
      Path launcher = boot.filter(file -> file.toString().endsWith(".jar")).findAny().orElseThrow();
      launch.flags("-cp", launcher.toString());
    }
    return launch
        .flags(
            "-Dclassworlds.conf=" + HOME.resolve("bin/m2.conf"),
            "-Djansi.noreset=true",
            "-Dmaven.home=" + HOME,
            "-Dmaven.multiModuleProjectDirectory=" + project,
            "-Dmaven.repo.local=" + System.getProperty("maven.repo.local"),
            "org.codehaus.plexus.classworlds.launcher.Launcher")
        .startWith("-B", "-q", "--offline", "-T2", "-f", project.toString(), GOAL);
  }
}
