package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Assertions and waits for forked programs, which have no test library on their class path. */
public final class Check {
  private static final long PATIENCE_SECONDS = 90;

  private Check() {}

  public static void that(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("Expected that " + claim);
    }
  }

  public static void equal(Object expected, Object actual) {
    that(Objects.equals(expected, actual), actual + " is " + expected);
  }

  public static void eventually(String claim, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      long waited = System.nanoTime() - start;
      that(waited < SECONDS.toNanos(PATIENCE_SECONDS), "in the end " + claim);
      LockSupport.parkNanos(Math.min(waited / 4, MILLISECONDS.toNanos(50)));
    }
  }

  public static void collected(String what, Reference<?> reference) throws Exception {
    eventually(
        what + " is collected",
        () -> {
          System.gc();
          return reference.get() == null;
        });
  }

  public static void terminates(ExecutorService pool) throws Exception {
    pool.shutdown();
    that(pool.awaitTermination(PATIENCE_SECONDS, SECONDS), pool + " terminates");
    // When workers leave together, one may end the pool while another is still listed in it.
    eventually("all workers have left", () -> !pool.toString().matches(".*pool size = [1-9].*"));
  }

  public static <T> T result(Future<T> future) throws Exception {
    return future.get(PATIENCE_SECONDS, SECONDS);
  }

  /** Whether a task of this pool finds our engine on its stack. */
  public static boolean runsOnEngine(ExecutorService pool) throws Exception {
    return result(pool.submit(() -> hasEngineFrame(new Throwable().getStackTrace())));
  }

  public static boolean hasEngineFrame(StackTraceElement[] stack) {
    return Stream.of(stack)
        .map(StackTraceElement::getClassName)
        .anyMatch(name -> name.startsWith("dev.pooltune.") && name.contains(".engine."));
  }

  public static boolean isWaiting(Thread thread) {
    Thread.State state = thread.getState();
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }

  /** Starts a call on a new thread, and returns once that thread waits or the call has ended. */
  public static <T> Future<T> blockedIn(Callable<T> call) throws Exception {
    FutureTask<T> result = new FutureTask<>(call);
    Thread thread = new Thread(result, "blocked");
    thread.start();
    eventually("the call blocks", () -> isWaiting(thread) || result.isDone());
    return result;
  }

  /** The feature release of the running JDK. */
  public static int jdk() {
    return Integer.parseInt(System.getProperty("java.specification.version").replace("1.8", "8"));
  }
}
