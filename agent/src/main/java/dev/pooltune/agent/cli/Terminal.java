package dev.pooltune.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Standard output and error, in UTF-8 as JSON and settings files require, and their colours. */
final class Terminal {
  private final PrintWriter out = writer(FileDescriptor.out, false);
  private final PrintWriter err = writer(FileDescriptor.err, true);

  /** Whether output goes to a terminal that can move its cursor. */
  final boolean interactive;

  final boolean colour;

  Terminal(boolean interactive, boolean colour) {
    this.interactive = interactive;
    this.colour = colour;
  }

  static Terminal standard() {
    // Windows consoles set no TERM, and only Windows Terminal is sure to know escape sequences.
    String kind = System.getenv().getOrDefault("TERM", System.getenv("WT_SESSION"));
    boolean interactive = kind != null && !kind.equals("dumb") && console() != null;
    return new Terminal(interactive, interactive && System.getenv("NO_COLOR") == null);
  }

  /**
   * The console, if standard input and output are a terminal. JDK 22 to 24 offer one regardless.
   */
  @SuppressWarnings("SystemConsoleNull")
  static @Nullable Console console() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console)
          ? console
          : null;
    } catch (ReflectiveOperationException olderThan22) {
      return console;
    }
  }

  private static PrintWriter writer(FileDescriptor stream, boolean flushEachLine) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8)),
        flushEachLine);
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  String bold(String text) {
    return styled("1", text);
  }

  String alarming(String text) {
    return styled("31", text);
  }

  private String styled(String code, String text) {
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
