package dev.pooltune.it.reactive;

import java.lang.reflect.Method;
import java.util.Scanner;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Runs tasks on 40 threads of a library's elastic scheduler. A line of input overloads it. */
public final class SchedulerHost {
  static final int THREADS = 40;

  private SchedulerHost() {}

  public static void main(String[] arguments) throws Exception {
    String library = arguments[0];
    Executor scheduler =
        switch (library) {
          case "reactor" -> Reactor.ELASTIC::schedule;
          case "kotlin" -> dispatcher("getIO");
          default -> rxJava(library, "io");
        };
    CountDownLatch together = new CountDownLatch(THREADS);
    for (int task = 0; task < THREADS; task++) {
      scheduler.execute(() -> meet(together));
    }
    together.await();
    Executor other =
        switch (library) {
          case "reactor" -> Schedulers.parallel()::schedule;
          case "kotlin" -> dispatcher("getDefault");
          default -> rxJava(library, "computation");
        };
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
    other.execute(() -> Integer.parseInt("no number"));
    System.out.println("ready");
    try (Scanner commands = new Scanner(System.in, "UTF-8")) {
      while (commands.hasNextLine()) {
        switch (commands.nextLine()) {
          case "overload" -> overload(scheduler);
          case "overload one" -> overload(Reactor.ELASTIC.createWorker()::schedule);
          default -> Reactor.ELASTIC.dispose();
        }
      }
    }
  }

  private static void meet(CountDownLatch together) {
    together.countDown();
    while (together.getCount() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static void overload(Executor scheduler) {
    Thread clients =
        new Thread(
            () -> {
              while (true) {
                for (int task = 0; task < 20; task++) {
                  scheduler.execute(SchedulerHost::query);
                }
                LockSupport.parkNanos(50_000_000);
              }
            });
    clients.setDaemon(true);
    clients.start();
  }

  private static void query() {
    LockSupport.parkNanos(500_000_000);
  }

  private static Executor dispatcher(String getter) throws ReflectiveOperationException {
    Object dispatcher =
        Class.forName("kotlinx.coroutines.Dispatchers").getMethod(getter).invoke(null);
    return (Executor)
        Class.forName("kotlinx.coroutines.ExecutorCoroutineDispatcher")
            .getMethod("getExecutor")
            .invoke(dispatcher);
  }

  private static Executor rxJava(String base, String getter) throws ReflectiveOperationException {
    Method factory = Class.forName(base + ".schedulers.Schedulers").getMethod(getter);
    Object scheduler = factory.invoke(null);
    Method schedule = factory.getReturnType().getMethod("scheduleDirect", Runnable.class);
    return task -> {
      try {
        schedule.invoke(scheduler, task);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(base, e);
      }
    };
  }

  private static final class Reactor {
    static final Scheduler ELASTIC =
        Schedulers.newBoundedElastic(THREADS, 100_000, "elastic", 600, true);
  }
}
