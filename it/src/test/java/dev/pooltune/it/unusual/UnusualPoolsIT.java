package dev.pooltune.it.unusual;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import dev.pooltune.it.contract.Library;
import dev.pooltune.it.contract.Transcript;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The JVMs mostly wait for ticks, so they run side by side. */
@Tag("slow")
final class UnusualPoolsIT {
  @TestFactory
  Stream<DynamicNode> unusualPoolsReadTrueAndTakeNoHarmfulChange(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("pools.properties");
    Files.writeString(file, "LibraryPools.make.rejectionPolicy=Discard");
    List<Jdk> jdks = Jdk.all();
    Jdk oldest = jdks.get(0);
    Jdk newest = jdks.get(jdks.size() - 1);
    return Stream.of(
            run("swap", agent(oldest, "swap", file), Handlers.class),
            run("observe", agent(newest, "observe", file), Handlers.class),
            run("swap", agent(newest, "swap", file), LibraryPools.class, Rewiring.class),
            run("observe", agent(oldest, "observe", file), LibraryPools.class, Rewiring.class),
            run(
                "library",
                Launch.on(Jdk.current()).flags("-Dlibrary=true").classPath(Library.classPath()),
                Handlers.class))
        .map(CompletableFuture::join);
  }

  private static Launch agent(Jdk jdk, String mode, Path file) {
    Launch launch =
        Transcript.verifying(jdk)
            .agent("log=off", "mode=" + mode, "config=" + file)
            .flags("-Dslf4j.internal.verbosity=ERROR")
            .classPath(Artifacts.dependencies("slf4j-api"))
            .classPath(
                Stream.of("tomcat-9.0.50", "dubbo-common", "elasticsearch", "mina-core")
                    .map(Artifacts::jar)
                    .toList());
    return jdk.feature() == 8
        ? launch
        : launch.flags("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED");
  }

  private static CompletableFuture<DynamicNode> run(
      String name, Launch launch, Class<?>... suites) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            Transcript transcript = Transcript.of(launch, suites);
            // The library has no option that keeps it from logging each change.
            String err = transcript.err().replaceAll("pooltune: .*\\(jmx\\)\\R", "");
            return dynamicContainer(name, new Transcript(transcript.scenarios(), err).passes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        job -> new Thread(job).start());
  }
}
