package dev.pooltune.it.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.CountDownLatch;

/** What the programs of this package do with their threads. */
final class Tasks {
  private static final BufferedReader INPUT =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  private Tasks() {}

  static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Repeats an action on a thread of its own, for as long as the program runs. */
  static void every(long millis, Runnable action) {
    new Thread(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                action.run();
                sleep(millis);
              }
            })
        .start();
  }

  /** Prints a line, and waits for one. Exits if the test has gone. */
  static void pause(String announcement) throws IOException {
    System.out.println(announcement);
    if (INPUT.readLine() == null) {
      System.exit(0);
    }
  }
}
