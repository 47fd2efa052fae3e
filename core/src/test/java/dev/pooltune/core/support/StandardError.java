package dev.pooltune.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;

/** Collects standard error until it is closed. */
public final class StandardError implements AutoCloseable {
  private final PrintStream original = System.err;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();

  public StandardError() {
    System.setErr(new PrintStream(written, true, UTF_8));
  }

  /** Whoever writes meanwhile waits until the action is done. */
  public void whileBlocked(Runnable action) {
    synchronized (written) {
      action.run();
    }
  }

  /** Waits for the lines that are on their way. */
  public List<String> lines() {
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().equals("pooltune-log")));
    return written.toString(UTF_8).lines().toList();
  }

  @Override
  public void close() {
    System.setErr(original);
  }
}
