package dev.pooltune.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.agent.jdk.Bridge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Some of our classes must be named in strings: across class loaders, in bytecode and in the pom.
 * No compiler follows those when a class moves, so this does.
 */
class NamesInStringsTest {
  private static final List<Path> SOURCES =
      List.of(Path.of("../core/src/main/java"), Path.of("src/main/java"));

  /** With dots or slashes. A name may lack its "dev", which keeps it from being relocated. */
  private static final Pattern OUR_NAME =
      Pattern.compile("pooltune[./](core|agent)\\b[\\w./]*|java.util.concurrent.Pooltune\\w+");

  private static final Pattern STRING = Pattern.compile("\"[^\"\\n]*\"");

  @Test
  void eachNameInTheSourcesExists() throws IOException {
    List<String> names = new ArrayList<>();
    for (Path root : SOURCES) {
      for (Path file : filesUnder(root)) {
        STRING
            .matcher(Files.readString(file))
            .results()
            .forEach(text -> names.addAll(namesIn(text.group())));
      }
    }
    assertThat(names).contains("pooltune.agent.Installer").allMatch(NamesInStringsTest::exists);
  }

  @Test
  void eachNameInThePomAndTheResourcesExists() throws IOException {
    List<String> names = new ArrayList<>(namesIn(Files.readString(Path.of("pom.xml"))));
    for (Path file : filesUnder(Path.of("src/main/resources/META-INF/services"))) {
      names.addAll(namesIn(Files.readString(file)));
    }
    assertThat(names)
        .contains("pooltune.agent.PooltuneAgent")
        .filteredOn(name -> !name.contains(".shaded.") && !name.endsWith(".bridge"))
        .allMatch(NamesInStringsTest::exists);
  }

  @Test
  void eachClassOfTheBridgeIsPackedWhereItIsLookedForAndDefined() throws IOException {
    String pom = Files.readString(Path.of("pom.xml"));
    String bridge = Bridge.class.getName().replace('.', '/');
    String source = Files.readString(Path.of("src/main/java", bridge + ".java"));
    String folder = Bridge.class.getPackageName().replace('.', '/');

    assertThat(filesUnder(Path.of("src/main/java/java")))
        .map(file -> file.getFileName().toString().replace(".java", ""))
        .isNotEmpty()
        .allSatisfy(
            name -> {
              assertThat(pom).contains("<resource>" + folder + "/" + name + ".bridge</resource>");
              assertThat(source).contains('"' + name + '"');
            });
  }

  private static List<String> namesIn(String text) {
    return OUR_NAME.matcher(text).results().map(name -> name.group()).toList();
  }

  private static boolean exists(String name) {
    String path =
        (name.startsWith("java") ? "" : "dev/")
            + name.replaceAll("\\.(class|java)$", "").replace('.', '/');
    return SOURCES.stream()
        .anyMatch(
            root ->
                Files.isDirectory(root.resolve(path))
                    || Files.exists(root.resolve(path + ".java")));
  }

  private static List<Path> filesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
