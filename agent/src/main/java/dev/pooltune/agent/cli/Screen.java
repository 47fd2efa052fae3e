package dev.pooltune.agent.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pooltune.agent.client.Deadline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The whole terminal, until it is closed or the JVM is told to end. Java can neither measure a
 * terminal nor read single keys, so {@code stty} does both. Without it, the screen is 80 by 24 and
 * a key needs Enter.
 */
final class Screen implements AutoCloseable {
  /** Switches to the alternate screen, hides the cursor, and cuts long lines off. */
  private static final String ENTER = "\033[?1049h\033[?25l\033[?7l";

  private static final String LEAVE = "\033[?7h\033[?25h\033[?1049l";
  private static final String HOME = "\033[H";
  private static final String CLEAR_LINE = "\033[K";
  private static final String CLEAR_BELOW = "\033[J";
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)");

  private final PrintWriter out;
  private final String savedModes = stty("-g");
  private final CountDownLatch quit = new CountDownLatch(1);
  private int rows = 24;
  private int columns = 80;
  private boolean closed;

  private Screen(PrintWriter out) {
    this.out = out;
  }

  static Screen open(PrintWriter out) {
    Screen screen = new Screen(out);
    Runtime.getRuntime().addShutdownHook(new Thread(screen::close, "pooltune-restore-terminal"));
    stty("-icanon -echo min 1");
    out.print(ENTER);
    Deadline.daemonThreads("pooltune-keys").newThread(screen::readKeys).start();
    return screen;
  }

  /** Reads the size again, since the window may have been resized. */
  void measure() {
    Matcher size = SIZE.matcher(stty("size"));
    if (size.matches()) {
      rows = Integer.parseInt(size.group(1));
      columns = Integer.parseInt(size.group(2));
    }
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  /** Overwrites line by line: clearing the screen first would flicker. */
  synchronized void draw(List<String> lines) {
    if (!closed) {
      String nextLine = "\r\n" + CLEAR_LINE;
      out.print(HOME + CLEAR_LINE + String.join(nextLine, lines));
      out.print(lines.size() < rows ? nextLine + CLEAR_BELOW : "");
      out.flush();
    }
  }

  /** Waits, and returns whether the operator has asked to quit. */
  boolean awaitQuit(int seconds) throws InterruptedException {
    return quit.await(seconds, TimeUnit.SECONDS);
  }

  private void readKeys() {
    try {
      int key;
      do {
        key = System.in.read();
      } while (key >= 0 && Character.toLowerCase(key) != 'q');
    } catch (IOException ignored) {
      // The terminal is gone, which is as good as a quit.
    }
    quit.countDown();
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      out.print(LEAVE);
      out.flush();
      stty(savedModes);
    }
  }

  /** Runs {@code stty} on our terminal, and returns its first line of output, if any. */
  private static String stty(String arguments) {
    try {
      Process stty =
          new ProcessBuilder(("stty " + arguments).split(" "))
              .redirectInput(ProcessBuilder.Redirect.INHERIT)
              .start();
      try (BufferedReader output =
          new BufferedReader(new InputStreamReader(stty.getInputStream(), US_ASCII))) {
        String line = output.readLine();
        return line == null ? "" : line;
      }
    } catch (IOException noStty) {
      return "";
    }
  }
}
