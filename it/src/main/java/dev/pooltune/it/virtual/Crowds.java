package dev.pooltune.it.virtual;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.hosts.Probe;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Crowds of virtual threads, each from a source that is named after its method. */
public final class Crowds {
  private static final List<Socket> clients = new ArrayList<>();

  private Crowds() {}

  public static void main(String[] arguments) throws Exception {
    for (String name : arguments) {
      ExecutorService source = Virtual.executor(name + "-");
      Action load = () -> Crowds.class.getMethod(name, ExecutorService.class).invoke(null, source);
      Thread thread = new Thread(new FutureTask<>(load.asCall()));
      thread.setDaemon(true);
      thread.start();
    }
    System.out.println("ready");
    Probe.awaitEndOfInput();
  }

  /** Healthy: quiet connections that keep coming, among probes that end at once. */
  public static void connections(ExecutorService source) throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (int count = 0; ; count++) {
        if (count < 800) {
          clients.add(new Socket(server.getInetAddress(), server.getLocalPort()));
          Socket accepted = server.accept();
          run(source, () -> accepted.getInputStream().read());
        }
        if (count % 20 == 0) {
          run(source, () -> {});
        }
        Thread.sleep(20);
      }
    }
  }

  /** Healthy: a batch that bounds itself. */
  public static void batch(ExecutorService source) {
    Semaphore permits = new Semaphore(5);
    for (int count = 0; count < 10_000; count++) {
      run(source, () -> query(permits));
    }
  }

  /** Healthy: many at once, each with a slow answer. */
  public static void patient(ExecutorService source) throws InterruptedException {
    while (true) {
      run(source, () -> Thread.sleep(2000));
      Thread.sleep(5);
    }
  }

  public static void inLine(ExecutorService source) throws InterruptedException {
    Semaphore callers = new Semaphore(900);
    Semaphore permits = new Semaphore(5, true);
    while (true) {
      callers.acquire();
      run(
          source,
          () -> {
            query(permits);
            callers.release();
          });
    }
  }

  public static void hung(ExecutorService source) throws InterruptedException {
    for (int count = 0; count < 20_000; count++) {
      run(source, () -> {});
    }
    while (true) {
      run(source, Crowds::awaitAnswer);
      Thread.sleep(20);
    }
  }

  /** The test limits it to 600, which is more threads than a reading lists. */
  public static void nested(ExecutorService source) {
    Semaphore allRun = new Semaphore(0);
    for (int count = 0; count < 600; count++) {
      run(
          source,
          () -> {
            allRun.release();
            allRun.acquire(600);
            allRun.release(600);
            source.submit(() -> {}).get();
          });
    }
  }

  /** Before JDK 24 a monitor pins its thread. A class's initializer does on every JDK. */
  public static void pinned(ExecutorService source) throws InterruptedException {
    boolean monitorsPin = Integer.getInteger("java.specification.version") < 24;
    while (true) {
      run(source, monitorsPin ? Crowds::sleepInMonitor : Slow::use);
      Thread.sleep(100);
    }
  }

  private static synchronized void sleepInMonitor() throws InterruptedException {
    Thread.sleep(300);
  }

  private static void query(Semaphore permits) throws InterruptedException {
    permits.acquire();
    Thread.sleep(100);
    permits.release();
  }

  private static void awaitAnswer() {
    new CompletableFuture<>().join();
  }

  private static void run(ExecutorService source, Action task) {
    Future<?> unused = source.submit(task.asCall());
  }

  private static final class Slow {
    static {
      awaitAnswer();
    }

    static void use() {}
  }
}
