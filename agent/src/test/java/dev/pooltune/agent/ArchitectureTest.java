package dev.pooltune.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which package may use which, in the core and the agent together. */
class ArchitectureTest {
  /** Lowest first. A package may use only those before it. */
  private static final List<String> HOST_SIDE =
      packages(
          "core.support",
          "core.naming",
          "core.queue",
          "core.stats",
          "core.engine",
          "core.settings",
          "core.settings.file",
          "core.pool",
          "core.tuning",
          "core.profile",
          "core.history",
          "core.sizing",
          "core.diagnosis",
          "core.incident",
          "core.registry",
          "core.executor",
          "core.jmx",
          "core",
          "agent.bytecode",
          "agent.jdk",
          "agent.virtual",
          "agent.adapters",
          "agent");

  /** These come above the others, and run only in the operator's JVM. */
  private static final List<String> CLIENT_SIDE = packages("agent.client", "agent.ui", "agent.cli");

  private static final List<String> ALL =
      Stream.concat(HOST_SIDE.stream(), CLIENT_SIDE.stream()).toList();

  private static final Pattern IMPORT =
      Pattern.compile("import (?:static )?(dev\\.pooltune[a-z.]*)\\.[A-Z]");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.pooltune");

  @Test
  void everyPackageHasAPlaceInTheOrder() {
    classes().should().resideInAnyPackage(array(ALL)).check(CLASSES);
  }

  @Test
  void noPackageUsesOneAboveIt() {
    for (int index = 0; index < ALL.size() - 1; index++) {
      mayNotUse(ALL.subList(index, index + 1), ALL.subList(index + 1, ALL.size()));
    }
  }

  /** The compiler copies a constant in, and leaves no dependency for the rule above to find. */
  @Test
  void noSourceImportsAPackageAboveItsOwn() throws IOException {
    for (int index = 0; index < ALL.size(); index++) {
      String name = ALL.get(index);
      String module = name.startsWith("dev.pooltune.core") ? "../core" : ".";
      File[] files =
          Path.of(module, "src/main/java", name.replace('.', '/')).toFile().listFiles(File::isFile);
      for (File file : files == null ? new File[0] : files) {
        assertThat(
                IMPORT
                    .matcher(Files.readString(file.toPath()))
                    .results()
                    .map(found -> found.group(1)))
            .as(file.getName())
            .isSubsetOf(ALL.subList(0, index + 1));
      }
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.pooltune.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theExecutorsViewsAndTheMBeansKnowNothingOfEachOther() {
    mayNotUse(packages("core.jmx"), packages("core.executor"));
  }

  @Test
  void theBytecodePackageKnowsNoPool() {
    mayNotUse(
        packages("agent.bytecode"),
        HOST_SIDE.subList(1, HOST_SIDE.indexOf("dev.pooltune.core") + 1));
  }

  @Test
  void theHostReachesNoneOfTheClientsLibraries() {
    mayNotUse(
        HOST_SIDE,
        List.of(
            "picocli..",
            "com.google.gson..",
            "org.knowm..",
            "org.apache.commons..",
            "com.sun.tools..",
            "java.awt..",
            "javax.swing.."));
  }

  /** The rest must run on a JDK without that module, and before its server exists. */
  @Test
  void inTheHostOnlyTheMBeansKnowJmx() {
    noClasses()
        .that()
        .resideInAnyPackage(array(HOST_SIDE))
        .and()
        .resideOutsideOfPackage("dev.pooltune.core.jmx")
        .and()
        .haveNameNotMatching("dev\\.pooltune\\.core\\.Library(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javax.management..")
        .check(CLASSES);
  }

  private static void mayNotUse(List<String> users, List<String> used) {
    noClasses()
        .that()
        .resideInAnyPackage(array(users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(array(used))
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  private static List<String> packages(String... names) {
    return Stream.of(names).map("dev.pooltune."::concat).toList();
  }

  private static String[] array(List<String> names) {
    return names.toArray(String[]::new);
  }
}
