package dev.pooltune.it.virtual;

import dev.pooltune.it.hosts.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes virtual threads in every way. Each line of input names a method to call. */
@SuppressWarnings("ThreadPriorityCheck") // A yield lets tasks overlap.
public final class Sources {
  private final ThreadFactory held = Virtual.factory("held-");
  private final List<Thread> heldThreads = new ArrayList<>();
  private final List<ExecutorService> pools = new ArrayList<>();
  private final Semaphore release = new Semaphore(0);

  public static void main(String[] arguments) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
    Sources sources = new Sources();
    System.out.println("ready");
    for (String command : Probe.commands()) {
      Sources.class.getMethod(command).invoke(sources);
      System.out.println("done " + command);
    }
  }

  public void everyWay() throws Exception {
    // Its wait for a client starts the JDK's pollers, which are virtual threads on some JDKs.
    inBackground(Sources::accept).join();
    ExecutorService mail = Virtual.executor("mail-");
    mail.execute(Sources::fail);
    Future<?> unused = mail.submit(Sources::fail);
    unused = CompletableFuture.runAsync(Sources::fail, mail);
    mail.submit(() -> {}).get();
    for (int count = 0; count < 30; count++) {
      ExecutorService forOneRequest = forOneRequest();
      forOneRequest.submit(() -> {}).get();
      forOneRequest.shutdown();
      Virtual.factory("job-" + UUID.randomUUID()).newThread(() -> {}).start();
    }
    ThreadFactory workers = Virtual.factory("worker-");
    pools.add(Executors.newFixedThreadPool(1, workers));
    pools.add(Executors.newFixedThreadPool(1, worker -> workers.newThread(new Named(worker))));
    for (ExecutorService pool : pools) {
      pool.submit(() -> {}).get();
    }
  }

  public void endlessNames() throws InterruptedException {
    for (int user = 0; user < 1000; user++) {
      Thread thread = Virtual.factory("user" + user + "x").newThread(() -> {});
      thread.start();
      thread.join();
    }
  }

  public void holdTen() {
    for (int count = 0; count < 10; count++) {
      Thread thread = held.newThread(this::hold);
      heldThreads.add(thread);
      thread.start();
    }
  }

  public void releaseOne() {
    release.release();
  }

  public void interruptAll() throws InterruptedException {
    heldThreads.forEach(Thread::interrupt);
    for (Thread thread : heldThreads) {
      thread.join();
    }
  }

  /** One lost wake-up would hang it. */
  public void flood() throws InterruptedException {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Semaphore ended = new Semaphore(0);
    Runnable task =
        () -> {
          most.accumulateAndGet(running.incrementAndGet(), Math::max);
          Thread.yield();
          running.decrementAndGet();
          ended.release();
        };
    for (int round = 0; round < 2000; round++) {
      for (int count = 0; count < 10; count++) {
        held.newThread(task).start();
      }
      ended.acquire(10);
    }
    System.out.println("at once: " + most);
  }

  private static Thread inBackground(Runnable task) throws ReflectiveOperationException {
    return (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
  }

  private static ExecutorService forOneRequest() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  private void hold() {
    try {
      release.acquire();
    } catch (InterruptedException e) {
      System.out.println("interrupted");
    }
  }

  private static void fail() {
    throw new IllegalStateException("no mail");
  }

  private static void accept() {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(20);
      server.accept().close();
    } catch (IOException nobodyCame) {
      // As expected.
    }
  }

  /** A thread factory's own runnable around a worker. */
  private static final class Named implements Runnable {
    private final Runnable worker;

    Named(Runnable worker) {
      this.worker = worker;
    }

    @Override
    public void run() {
      Thread.currentThread().setName("renamed");
      worker.run();
    }
  }
}
