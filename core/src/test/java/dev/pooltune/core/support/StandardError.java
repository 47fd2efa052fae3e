package dev.pooltune.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** Collects standard error until it is closed. */
public final class StandardError implements AutoCloseable {
  private final PrintStream original = System.err;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();

  public StandardError() {
    System.setErr(new PrintStream(written, true, UTF_8));
  }

  public List<String> lines() {
    return written.toString(UTF_8).lines().toList();
  }

  @Override
  public void close() {
    System.setErr(original);
  }
}
