package dev.pooltune.it.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.Scenarios;
import dev.pooltune.it.contract.Transcript;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** However the agent is started, and on whatever JVM, the application runs. */
final class InstallationIT {
  private static final String ALL_JDKS = "dev.pooltune.it.harness.Jdk#all";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void givingTheAgentTwiceIsHarmless(Jdk jdk) throws IOException {
    Path copy = Files.copy(Artifacts.AGENT_JAR, folder.resolve("copy.jar"));

    ForkedJvm.Result result =
        run(Transcript.verifying(jdk).agent().agent().flags("-javaagent:" + copy));

    assertThat(result.cleanOutput().lines()).containsExactly("pooltune", "[pooltune]");
  }

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void aBadOptionIsNamedInOneLineAndTheAgentStaysOff(Jdk jdk) throws IOException {
    ForkedJvm.Result badValue = run(Transcript.verifying(jdk).agent("mode=swop"));
    ForkedJvm.Result badKey = run(Transcript.verifying(jdk).agent("mode=swap", "maxPool=3"));

    assertWarnedOnce(badValue, "jdk", "[]");
    assertThat(badValue.err()).contains("mode", "swop", "swap", "observe");
    assertWarnedOnce(badKey, "jdk", "[]");
    assertThat(badKey.err()).containsPattern("maxPool\\b").contains("maxPools", "readOnly");
  }

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void theJarWorksUnderAnyNameInAnyFolderWithoutATempFolder(Jdk jdk) throws IOException {
    Path jar = Files.createDirectory(folder.resolve("my agents + 100% #1")).resolve("any name.bin");
    Files.copy(Artifacts.AGENT_JAR, jar);
    // No file can be created here, even by root, whom a read-only folder would not stop.
    String noTemp = "-Djava.io.tmpdir=" + (Files.isDirectory(Path.of("/proc")) ? "/proc" : jar);

    ForkedJvm.Result result = run(Transcript.verifying(jdk).flags("-javaagent:" + jar, noTemp));

    assertThat(result.cleanOutput().lines()).containsExactly("pooltune", "[pooltune]");
  }

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void anUnknownPoolClassIsObservedAndTheAgentSaysSo(Jdk jdk) throws IOException {
    Launch launch =
        PatchedJdk.renaming(jdk, folder, ThreadPoolExecutor.class, "getTask()Ljava/lang/Runnable;");

    ForkedJvm.Result result = run(launch.agent());

    assertWarnedOnce(result, "jdk", "[jdk]");
    assertThat(result.err()).containsIgnoringCase("observ");
  }

  @Tag("slow")
  @Test
  void noRenamedMemberOfTheJdksClassesBreaksTheApplication() throws IOException {
    Jdk jdk = Jdk.current();
    Map<Class<?>, List<String>> members =
        Map.of(
            ThreadPoolExecutor.class,
            List.of(
                "ctl",
                "workers",
                "mainLock",
                "corePoolSize",
                "handler",
                "addWorker(Ljava/lang/Runnable;Z)Z"),
            LinkedBlockingQueue.class,
            List.of("count", "capacity"));
    for (Class<?> type : members.keySet()) {
      for (String member : members.get(type)) {
        ForkedJvm.Result result = run(PatchedJdk.renaming(jdk, folder, type, member).agent());

        assertThat(result.status()).as("without %s: %s", member, result).isZero();
        assertThat(result.err().lines()).as("without %s", member).hasSizeLessThan(2);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void whatATracerAddsToTheJdksEmptyHooksIsRun(Jdk jdk) throws IOException {
    assertThat(run(PatchedJdk.tracingHooks(jdk, folder).agent()).cleanOutput().lines())
        .containsExactly("pooltune", "[pooltune]", "beforeExecute", "afterExecute");
  }

  @ParameterizedTest
  @MethodSource(ALL_JDKS)
  void aPoolOfAnAgentThatStartedEarlierIsFound(Jdk jdk) throws IOException {
    // The jar is only a manifest: the JVM finds the agent's class on the class path.
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", EarlyAgent.class.getName());
    Path early = folder.resolve("early.jar");
    new JarOutputStream(Files.newOutputStream(early), manifest).close();

    ForkedJvm host =
        Transcript.verifying(jdk).flags("-javaagent:" + early).agent().start(EarlyAgent.class);

    assertThat(host.finish().cleanOutput()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("modularJdks")
  void aModulePathApplicationIsManaged(Jdk jdk) throws IOException {
    ForkedJvm host =
        Transcript.verifying(jdk)
            .agent()
            .startWith("-p", module().toString(), "-m", "shop/" + OnePool.class.getName(), "beans");

    assertThat(host.finish().cleanOutput().lines()).containsExactly("pooltune", "[pooltune]");
  }

  @ParameterizedTest
  @MethodSource("modularJdks")
  void withoutJavaManagementTheApplicationRunsUnmanaged(Jdk jdk) throws IOException {
    assertRunsUnmanaged(
        Transcript.verifying(jdk).flags("--limit-modules=java.base,java.instrument"));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("modularJdks")
  void soItDoesOnALinkedImage(Jdk jdk) throws IOException {
    Path image = folder.resolve("image");
    ProcessBuilder jlink =
        new ProcessBuilder(
            jdk.tool("jlink"), "--add-modules", "java.instrument", "--output", image.toString());
    assertThat(new ForkedJvm(jlink, 0).finish()).returns(0, ForkedJvm.Result::status);

    assertRunsUnmanaged(Transcript.verifying(new Jdk(jdk.feature(), image)));
  }

  static List<Jdk> modularJdks() {
    return Jdk.between(11, Integer.MAX_VALUE);
  }

  /** The programs as an explicit module, which opens and exports nothing. */
  private Path module() throws IOException {
    Path root = folder.resolve("shop");
    for (Class<?> type : List.of(OnePool.class, Check.class, Beans.class, Scenarios.class)) {
      String file = type.getName().replace('.', '/') + ".class";
      Files.createDirectories(root.resolve(file).getParent());
      Files.copy(Artifacts.PROGRAMS.resolve(file), root.resolve(file));
    }
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"), "module shop { requires java.management; }");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "--release",
                    "11",
                    "-d",
                    root.toString(),
                    descriptor.toString()))
        .isZero();
    return root;
  }

  private static void assertRunsUnmanaged(Launch launch) throws IOException {
    ForkedJvm.Result result = launch.agent().start(OnePool.class).finish();

    assertThat(result.status()).as("exit status of %s", result).isZero();
    assertThat(result.out().lines()).hasSize(1);
    assertThat(result.err().lines()).hasSizeLessThan(2);
  }

  private static void assertWarnedOnce(ForkedJvm.Result result, String... output) {
    assertThat(result.status()).as("exit status of %s", result).isZero();
    assertThat(result.out().lines()).containsExactly(output);
    assertThat(result.err().lines()).singleElement().asString().contains("pooltune");
  }

  private static ForkedJvm.Result run(Launch launch) throws IOException {
    return launch.start(OnePool.class, "beans").finish();
  }
}
