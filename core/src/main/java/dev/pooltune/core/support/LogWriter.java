package dev.pooltune.core.support;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints the log's lines on a thread of its own, which lives only while there are some. If standard
 * error blocks, that one thread is all that it holds up.
 */
final class LogWriter implements Runnable {
  private static final int MOST_WAITING_LINES = 200;

  @GuardedBy("this")
  private final List<String> lines = new ArrayList<>();

  @GuardedBy("this")
  private long dropped;

  @GuardedBy("this")
  private boolean running;

  /** Returns the thread if this line has started it, and null if it is busy with earlier ones. */
  synchronized @Nullable Thread add(String line) {
    if (lines.size() < MOST_WAITING_LINES) {
      lines.add(line);
    } else {
      dropped++;
    }
    if (running) {
      return null;
    }
    Thread thread = BareThread.create(null, this, "pooltune-log");
    thread.start();
    running = true;
    return thread;
  }

  @Override
  public void run() {
    while (true) {
      try {
        String line = next();
        if (line == null) {
          return;
        }
        System.err.println("pooltune: " + line);
      } catch (Throwable ignored) {
        // The host's standard error fails, or its heap is full: nowhere is left to say so.
      }
    }
  }

  private synchronized @Nullable String next() {
    if (!lines.isEmpty()) {
      return lines.remove(0);
    }
    long lost = dropped;
    dropped = 0;
    running = lost > 0;
    return running ? "Standard error was blocked. Lines dropped: " + lost : null;
  }
}
