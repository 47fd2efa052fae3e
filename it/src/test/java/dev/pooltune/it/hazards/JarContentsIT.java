package dev.pooltune.it.hazards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import net.bytebuddy.jar.asm.ClassReader;
import org.junit.jupiter.api.Test;

/** The agent's jar is on the host's class path, so the host can see all that is in it. */
final class JarContentsIT {
  private static final int JAVA_8_CLASS_VERSION = 52;

  @Test
  void itIsUnderEightMegabytes() throws IOException {
    assertThat(Files.size(Artifacts.AGENT_JAR)).isLessThan(8_000_000);
  }

  @Test
  void everyClassAndResourceIsUnderOurOwnName() throws IOException {
    assertThat(files().keySet())
        .filteredOn(name -> !name.startsWith("dev/pooltune/agent/"))
        .allMatch(name -> name.startsWith("META-INF/") && !name.endsWith(".class"))
        .filteredOn(name -> !name.matches("(?i).*(licen[cs]e|notice).*"))
        .containsOnly(
            "META-INF/MANIFEST.MF", "META-INF/services/com.sun.tools.jconsole.JConsolePlugin");
  }

  @Test
  void everyClassLoadsOnJava8() throws IOException {
    files()
        .forEach(
            (name, bytes) -> {
              if (name.endsWith(".class")) {
                assertThat(new ClassReader(bytes).readUnsignedShort(6))
                    .as(name)
                    .isLessThanOrEqualTo(JAVA_8_CLASS_VERSION);
              }
            });
  }

  @Test
  void eachBundledLibraryHasItsLicenceNotice() throws IOException {
    Map<String, byte[]> files = files();
    String notices =
        files.keySet().stream()
            .filter(name -> name.matches("(?i)META-INF/.*(licen[cs]e|notice).*"))
            .map(name -> name + new String(files.get(name), UTF_8))
            .collect(joining())
            .replaceAll("[\\s-]", "");
    List<String> libraries =
        files.keySet().stream()
            .filter(name -> name.startsWith("dev/pooltune/agent/shaded/"))
            .map(name -> Path.of(name).getName(4).toString())
            .filter(library -> !library.equals("core"))
            .distinct()
            .toList();

    assertThat(libraries)
        .contains("bytebuddy")
        .allSatisfy(library -> assertThat(notices).containsIgnoringCase(library));
    // ASM comes inside Byte Buddy, under a licence of its own.
    assertThat(notices).contains("ApacheLicense", "INRIA");
  }

  private static Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (JarFile jar = new JarFile(Artifacts.AGENT_JAR.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (!entry.isDirectory()) {
          files.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return files;
  }
}
