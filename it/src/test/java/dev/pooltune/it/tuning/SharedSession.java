package dev.pooltune.it.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.it.harness.Jdk;
import java.io.IOException;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives a test class one JVM for each JDK at hand. Each test uses pools of its own in it. */
@ParameterizedClass
@MethodSource("dev.pooltune.it.harness.Jdk#all")
abstract class SharedSession {
  static Session session;

  @Parameter Jdk jdk;

  @BeforeParameterizedClassInvocation
  static void start(Jdk jdk) {
    session = Session.remote(jdk);
  }

  @AfterParameterizedClassInvocation
  static void exitsByItselfHavingLoggedOnlyChanges() throws IOException {
    try (Session ended = session) {
      assertThat(ended.finish()).allMatch(line -> line.matches("pooltune: .+ -> .+ \\(jmx\\)"));
    }
  }
}
