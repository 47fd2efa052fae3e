package dev.pooltune.it.hosts;

import dev.pooltune.it.harness.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Packs one package of the test classes as an application is packed for production. */
final class Archives {
  /** Prefixes of the jars in {@code spring-boot-starter}. */
  private static final String[] SPRING_BOOT = {
    "commons-logging",
    "jakarta.annotation-api",
    "jspecify",
    "jul-to-slf4j",
    "logback",
    "micrometer-commons",
    "micrometer-observation",
    "slf4j-api",
    "snakeyaml",
    "spring-aop",
    "spring-beans",
    "spring-boot-4",
    "spring-boot-autoconfigure",
    "spring-context",
    "spring-core",
    "spring-expression"
  };

  private Archives() {}

  /** A Spring Boot fat jar, made by the code that Spring Boot's build plugins use. */
  static Path fatJar(Path folder, Class<?> main, List<Path> moreLibraries) throws IOException {
    Path jar = pack(folder.resolve(main.getSimpleName() + ".jar"), "", main);
    List<Path> libraries =
        Stream.concat(Artifacts.dependencies(SPRING_BOOT).stream(), moreLibraries.stream())
            .toList();
    Repackager repackager = new Repackager(jar.toFile());
    repackager.setMainClass(main.getName());
    repackager.repackage(
        callback -> {
          for (Path library : libraries) {
            callback.library(new Library(library.toFile(), LibraryScope.COMPILE));
          }
        });
    return jar;
  }

  static Path war(Path file, Class<?> servlet) throws IOException {
    return pack(file, "WEB-INF/classes/", servlet);
  }

  private static Path pack(Path archive, String prefix, Class<?> member) throws IOException {
    String folder = member.getPackageName().replace('.', '/') + "/";
    String probe = Probe.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(archive));
        Stream<Path> classes = Files.list(Artifacts.TEST_CLASSES.resolve(folder))) {
      // Spring's component scan finds a package by its folder's entry.
      out.putNextEntry(new JarEntry(prefix + folder));
      for (Path file : classes.toList()) {
        out.putNextEntry(new JarEntry(prefix + folder + file.getFileName()));
        Files.copy(file, out);
      }
      out.putNextEntry(new JarEntry(prefix + probe));
      Files.copy(Artifacts.PROGRAMS.resolve(probe), out);
    }
    return archive;
  }
}
