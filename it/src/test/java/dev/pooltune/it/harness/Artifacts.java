package dev.pooltune.it.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the build leaves what forked JVMs run. */
public final class Artifacts {
  /** This module's build folder. */
  public static final Path TARGET = Path.of("target").toAbsolutePath();

  public static final Path AGENT_JAR =
      TARGET.resolve("../../agent/target/pooltune-agent.jar").normalize();

  /** The programs under {@code src/main}, which run on Java 8 and later. */
  public static final Path PROGRAMS = TARGET.resolve("classes");

  /** The test classes, among them programs that need Java 17. */
  public static final Path TEST_CLASSES = TARGET.resolve("test-classes");

  private static final String REACTIVE =
      "(netty|react|spring.*-(webflux|netty|reactor|http-codec)).*";

  private Artifacts() {}

  /** A jar that the pom copies to {@code target/jars}, by its name without the extension. */
  public static Path jar(String name) {
    return TARGET.resolve("jars").resolve(name + ".jar");
  }

  /**
   * This module's dependencies whose file names start with one of the prefixes, WebFlux's aside.
   */
  public static List<Path> dependencies(String... prefixes) {
    return dependencies(false, prefixes);
  }

  /** The same among the jars that only WebFlux needs, which would change another Spring host. */
  public static List<Path> reactive(String... prefixes) {
    return dependencies(true, prefixes);
  }

  private static List<Path> dependencies(boolean reactive, String... prefixes) {
    try {
      return Stream.of(Files.readString(TARGET.resolve("test.classpath")).split(File.pathSeparator))
          .map(Path::of)
          .filter(jar -> reactive == jar.getFileName().toString().matches(REACTIVE))
          .filter(jar -> Stream.of(prefixes).anyMatch(jar.getFileName().toString()::startsWith))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
