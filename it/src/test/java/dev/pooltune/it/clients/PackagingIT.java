package dev.pooltune.it.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Artifacts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The jar joins the host's class path, so what it holds matters. */
class PackagingIT {
  private static final String SHADED = "dev/pooltune/agent/shaded/";
  private static final String LICENSES = "META-INF/pooltune/licenses/";
  private static final int JAVA_8 = 52;

  @AutoClose private final JarFile jar = new JarFile(Artifacts.AGENT_JAR.toFile());
  private final List<String> files =
      jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();

  PackagingIT() throws IOException {}

  @Test
  void isUnderEightMegabytes() throws IOException {
    assertThat(Files.size(Artifacts.AGENT_JAR)).isLessThan(8_000_000);
  }

  @Test
  void usesNoNameThatAHostMightUse() {
    assertThat(files)
        .filteredOn(file -> !file.startsWith("dev/pooltune/agent/") && !file.startsWith(LICENSES))
        .containsExactlyInAnyOrder(
            JarFile.MANIFEST_NAME, "META-INF/services/com.sun.tools.jconsole.JConsolePlugin");
  }

  @Test
  void holdsOnlyClassesThatJava8CanRead() throws IOException {
    for (String file : files.stream().filter(name -> name.endsWith(".class")).toList()) {
      assertThat((int) ByteBuffer.wrap(read(file)).getShort(6)).as(file).isBetween(45, JAVA_8);
    }
  }

  @Test
  void keepsTheNoticesOfAllThatItBundles() throws IOException {
    assertThat(files.stream().filter(file -> file.startsWith(SHADED)))
        .as("a new library needs its notice")
        .allMatch(
            file ->
                file.matches(
                    SHADED + "(core|bytebuddy|hdrhistogram|commonstext|picocli|gson|xchart)/.*"));
    assertThat(notice("README.txt"))
        .contains("Byte Buddy", "ASM", "HdrHistogram", "Commons Text", "picocli", "Gson", "XChart");
    assertThat(notice("byte-buddy-jar/META-INF/LICENSE")).contains("Apache License", "Version 2.0");
    assertThat(notice("byte-buddy-jar/META-INF/NOTICE")).contains("Rafael Winterhalter");
    assertThat(notice("byte-buddy-jar/META-INF/licenses/ASM")).contains("INRIA");
    assertThat(notice("uplot/LICENSE")).contains("MIT", "Leon Sorokin");
    assertThat(notice("HdrHistogram-jar/META-INF/LICENSE.txt")).contains("Gil Tene");
    assertThat(notice("commons-text-jar/META-INF/NOTICE.txt")).contains("Apache Commons Text");
  }

  private String notice(String file) throws IOException {
    return new String(read(LICENSES + file), UTF_8);
  }

  private byte[] read(String file) throws IOException {
    assertThat(jar.getEntry(file)).as(file).isNotNull();
    return jar.getInputStream(jar.getEntry(file)).readAllBytes();
  }
}
