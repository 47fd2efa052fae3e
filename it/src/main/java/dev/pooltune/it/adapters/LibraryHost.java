package dev.pooltune.it.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Runs a {@link LibraryPool} for each argument, and obeys commands on standard input. */
public final class LibraryHost {
  /** How many tasks the command {@code block} gives each pool. */
  public static final int BLOCKED_TASKS = 10;

  /** How many tasks the command {@code timed} gives each pool, before two that fail. */
  public static final int TIMED_TASKS = 40;

  public static final int TASK_MILLIS = 50;

  private static final int CALLERS = 60;

  private volatile boolean flooding;
  private final List<LibraryPool> pools = new ArrayList<>();
  private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
  private final Semaphore gate = new Semaphore(0);

  private LibraryHost() {}

  public static void main(String[] descriptions) throws Exception {
    LibraryHost host = new LibraryHost();
    host.start(descriptions);
    System.out.println("ready");
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String command = commands.readLine(); command != null; command = commands.readLine()) {
      host.obey(command);
      System.out.println("done " + command);
    }
    System.exit(0);
  }

  private void start(String[] descriptions) throws Exception {
    for (String description : descriptions) {
      LibraryPool pool = new LibraryPool(description);
      pools.add(pool);
      loaders.add(new WeakReference<>(pool.loader));
    }
    runOneTaskEach();
  }

  private void obey(String command) throws Exception {
    switch (command) {
      case "task":
        runOneTaskEach();
        break;
      case "common":
        useCommonPoolAndVirtualThreads();
        break;
      case "block":
        for (int task = 0; task < BLOCKED_TASKS; task++) {
          pools.forEach(pool -> pool.executor.execute(this::waitAtGate));
        }
        break;
      case "timed":
        pools.forEach(pool -> giveTimedTasks(pool.executor));
        break;
      case "flood":
        flooding = true;
        for (int caller = 0; caller < CALLERS; caller++) {
          pools.forEach(pool -> callAgainAndAgain(pool.executor));
        }
        break;
      case "calm":
        flooding = false;
        break;
      case "maxima":
        printMaxima();
        break;
      case "drop":
        stopAll();
        awaitCollection();
        break;
      default:
        throw new IllegalArgumentException(command);
    }
  }

  private static void giveTimedTasks(Executor pool) {
    for (int task = 0; task < TIMED_TASKS; task++) {
      pool.execute(LibraryHost::work);
    }
    pool.execute(new FutureTask<>(LibraryHost::fail, null));
    pool.execute(LibraryHost::fail);
  }

  private void callAgainAndAgain(Executor pool) {
    if (flooding) {
      pool.execute(
          () -> {
            work();
            callAgainAndAgain(pool);
          });
    }
  }

  private void waitAtGate() {
    gate.acquireUninterruptibly();
  }

  private static void work() {
    try {
      Thread.sleep(TASK_MILLIS);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private static void fail() {
    throw new IllegalStateException("out of stock");
  }

  private void runOneTaskEach() throws InterruptedException {
    CountDownLatch ran = new CountDownLatch(pools.size());
    pools.forEach(pool -> pool.executor.execute(ran::countDown));
    ran.await();
  }

  private static void useCommonPoolAndVirtualThreads() throws Exception {
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
    CountDownLatch ran = new CountDownLatch(1);
    ForkJoinPool.commonPool().execute(ran::countDown);
    ran.await();
    System.out.println("parallelism " + ForkJoinPool.getCommonPoolParallelism());
    try {
      Runnable nothing = () -> {};
      ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, nothing))
          .join();
    } catch (NoSuchMethodException before21) {
      System.out.println("no virtual threads");
    }
  }

  private void printMaxima() throws ReflectiveOperationException {
    for (LibraryPool pool : pools) {
      if (!(pool.executor instanceof ForkJoinPool)) {
        System.out.println("maximum of " + pool.name + " is " + pool.maximum());
      }
    }
  }

  private void stopAll() throws Exception {
    gate.release(BLOCKED_TASKS * pools.size());
    for (LibraryPool pool : pools) {
      pool.stop();
    }
    pools.clear();
  }

  private void awaitCollection() throws InterruptedException {
    while (loaders.stream().anyMatch(loader -> loader.get() != null)) {
      System.gc();
      Thread.sleep(200);
    }
  }
}
