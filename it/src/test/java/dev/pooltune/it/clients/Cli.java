package dev.pooltune.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.Strictness;
import dev.pooltune.it.harness.Artifacts;
import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.ForkedJvm.Result;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Launch;
import java.io.IOException;
import java.util.stream.Stream;

/** Runs the packaged command line, and the application that it looks at. */
final class Cli {
  /** Enough for a loaded machine. */
  static final String PATIENT = "--timeout=120";

  private Cli() {}

  static Launch on(Jdk jdk) {
    return Launch.on(jdk).flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  static Result run(Object... words) throws IOException {
    return run(on(Jdk.current()), words);
  }

  static Result run(Launch launch, Object... words) throws IOException {
    String[] arguments = Stream.of(words).map(String::valueOf).toArray(String[]::new);
    return launch.startJar(Artifacts.AGENT_JAR, arguments).finish();
  }

  static ForkedJvm startShop(Launch launch, String... arguments) {
    ForkedJvm shop = launch.start(Shop.class, arguments);
    shop.awaitLine("ready");
    return shop;
  }

  /** Asserts status 1, no output and one line on standard error, and returns that line. */
  static String failure(Result result) {
    assertThat(result.status()).as("exit status of %s", result).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("pooltune: ").hasLineCount(1);
    return result.err();
  }

  /** Asserts status 2, no output and no stack trace, and returns standard error. */
  static String usageError(Result result) {
    assertThat(result.status()).as("exit status of %s", result).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).doesNotContain("\tat ", "Exception");
    return result.err();
  }

  static JsonElement strictJson(Result result) {
    return new GsonBuilder()
        .setStrictness(Strictness.STRICT)
        .create()
        .fromJson(result.cleanOutput(), JsonElement.class);
  }
}
