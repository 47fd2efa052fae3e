package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Semaphore;

/**
 * A remote service, on loopback, and the application's client of it. The service speaks just enough
 * HTTP, and has no pool: pooltune is to see only the callers' side.
 */
final class Backend {
  private static final byte[] ANSWER = "HTTP/1.1 204 No Content\r\n\r\n".getBytes(UTF_8);

  private final ServerSocket server;
  private final Semaphore turns;

  @SuppressWarnings("ThreadLocalUsage") // A thread may call several backends.
  private final ThreadLocal<Socket> connection = new ThreadLocal<>();

  private volatile int millis;

  /** Answers any number of callers at once. */
  Backend(int millis) {
    this(millis, Integer.MAX_VALUE);
  }

  /** Works on so many requests at once, and lets the others wait, which a caller cannot see. */
  Backend(int millis, int concurrency) {
    this.millis = millis;
    turns = new Semaphore(concurrency, true);
    try {
      server = new ServerSocket(0, 1000, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    new Thread(this::accept, "backend").start();
  }

  void slowDownTo(int millis) {
    this.millis = millis;
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort() + "/";
  }

  /** Waits for the answer with no time limit, on a connection that the calling thread keeps. */
  void call() {
    try {
      if (connection.get() == null) {
        connection.set(new Socket(server.getInetAddress(), server.getLocalPort()));
      }
      connection.get().getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
      connection.get().getInputStream().readNBytes(ANSWER.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket caller = server.accept();
        new Thread(() -> serve(caller), "backend").start();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serve(Socket caller) {
    try (caller) {
      BufferedReader requests =
          new BufferedReader(new InputStreamReader(caller.getInputStream(), UTF_8));
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        if (line.isEmpty()) {
          turns.acquireUninterruptibly();
          sleepUninterruptibly(millis, MILLISECONDS);
          turns.release();
          caller.getOutputStream().write(ANSWER);
        }
      }
    } catch (IOException ignored) {
      // The caller has gone.
    }
  }
}
