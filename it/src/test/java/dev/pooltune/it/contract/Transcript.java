package dev.pooltune.it.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What a run of {@link Scenarios} printed: each scenario's lines, under its name. */
public record Transcript(Map<String, List<String>> scenarios, String err) {
  /** Identity hashes and the addresses of lambda classes change from run to run. */
  private static final String ADDRESSES = "@\\p{XDigit}+|\\$\\$Lambda[$/][\\w/]+";

  private static final String POOL_CLASSES =
      "(java\\.util\\.concurrent\\.|dev\\.pooltune\\.core\\.Tunable)ThreadPoolExecutor(?=\\[)|generated\\.\\w+";

  /** A JVM that verifies every class, the JDK's rewritten ones included. */
  public static Launch verifying(Jdk jdk) {
    return Launch.on(jdk).flags("-Xverify:all", "-XX:+UseSerialGC");
  }

  public static Transcript of(Launch launch, Class<?>... suites) throws IOException {
    String[] names = Stream.of(suites).map(Class::getName).toArray(String[]::new);
    ForkedJvm.Result result = launch.start(Scenarios.class, names).finish();
    assertThat(result.status()).as("exit status after %s", result.err()).isZero();
    Map<String, List<String>> scenarios = new LinkedHashMap<>();
    List<String> current = new ArrayList<>();
    for (String line : result.out().lines().toList()) {
      if (line.startsWith(Scenarios.HEADING)) {
        current = new ArrayList<>();
        scenarios.put(line.substring(Scenarios.HEADING.length()), current);
      } else {
        current.add(line.replaceAll(ADDRESSES, "").replaceAll(POOL_CLASSES, "pool"));
      }
    }
    assertThat(scenarios).isNotEmpty();
    return new Transcript(scenarios, result.err());
  }

  /** A test for each scenario, that its own checks held, and one that nothing else was printed. */
  public Stream<DynamicTest> passes() {
    return tests(name -> {}, "");
  }

  /** The tests of {@link #passes}, which also demand the reference's lines, but for the witness. */
  public Stream<DynamicTest> agreesWith(Transcript reference) {
    return tests(name -> assertSameLines(name, reference), reference.err);
  }

  /** What the scenario called {@code engine} said, such as that of {@link Witness}. */
  public String engine() {
    return scenarios.keySet().stream()
        .filter(Transcript::isWitness)
        .flatMap(name -> scenarios.get(name).stream())
        .collect(joining("\n"));
  }

  private static boolean isWitness(String name) {
    return name.endsWith(".engine");
  }

  private Stream<DynamicTest> tests(Consumer<String> comparison, String expectedErr) {
    return Stream.concat(
        scenarios.keySet().stream()
            .map(
                name ->
                    dynamicTest(
                        name,
                        () -> {
                          assertThat(String.join("\n", scenarios.get(name)))
                              .as(name)
                              .doesNotContain(Scenarios.FAILED);
                          comparison.accept(name);
                        })),
        Stream.of(dynamicTest("standard error", () -> assertThat(err).isEqualTo(expectedErr))));
  }

  private void assertSameLines(String name, Transcript reference) {
    String[] actual = scenarios.get(name).toArray(String[]::new);
    String[] expected = reference.scenarios.get(name).toArray(String[]::new);
    int differing = Arrays.mismatch(actual, expected);
    if (differing >= 0 && !isWitness(name)) {
      assertThat(around(actual, differing))
          .as("%s, line %d", name, differing + 1)
          .isEqualTo(around(expected, differing));
    }
  }

  private static String around(String[] lines, int index) {
    return Stream.of(lines).limit(index + 2).skip(Math.max(0, index - 4)).collect(joining("\n"));
  }
}
