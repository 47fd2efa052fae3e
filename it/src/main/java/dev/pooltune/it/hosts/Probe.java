package dev.pooltune.it.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;

/** The little that a host program does for the sake of its test. */
public final class Probe {
  private static final BufferedReader INPUT =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  private Probe() {}

  /** A line that says, from the stack, whose worker runs the calling task. */
  public static String engine() {
    boolean ours =
        Arrays.stream(Thread.currentThread().getStackTrace())
            .map(StackTraceElement::getClassName)
            .anyMatch(name -> name.startsWith("dev.pooltune.") && name.contains(".engine."));
    return ours ? "engine: pooltune" : "engine: jdk";
  }

  /** The lines that the test sends, until it closes standard input. */
  @SuppressWarnings("StreamToIterable") // Standard input can be read only once in any case.
  public static Iterable<String> commands() {
    return INPUT.lines()::iterator;
  }

  /** Keeps the host and its pools alive until the test has looked at them. */
  public static void awaitEndOfInput() {
    INPUT.lines().forEach(line -> {});
  }
}
