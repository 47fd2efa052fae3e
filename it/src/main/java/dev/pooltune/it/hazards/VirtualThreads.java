package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.virtual.Virtual;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/** Virtual threads, from Java 21 on, as a pool's workers, as its submitters, and alone. */
public final class VirtualThreads {
  /** Far more than there are carriers, so that a worker that pins or spins starves the others. */
  private static final int THREADS = 300;

  public void asWorkersTheyAllRunAtOnceAndAreReused() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS, factory());
    CyclicBarrier barrier = new CyclicBarrier(THREADS);
    Set<Thread> workers = new HashSet<>();
    Callable<Thread> meet =
        () -> {
          barrier.await();
          return Thread.currentThread();
        };
    for (int meeting = 0; meeting < 20; meeting++) {
      for (Future<Thread> worker : pool.invokeAll(Collections.nCopies(THREADS, meet))) {
        workers.add(worker.get());
      }
    }
    Check.equal(THREADS, workers.size());
    Check.terminates(pool);
    say(pool);
  }

  public void asWorkersTheyAreInterruptedByShutdownNow() throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool(factory());
    Future<Object> stuck = pool.submit(new SynchronousQueue<>()::take);
    say(pool.shutdownNow());
    show("result", () -> Check.result(stuck));
  }

  public void asSubmittersTheyWaitForRoomAndForResults() throws Exception {
    for (ThreadFactory workers : Arrays.asList(Executors.defaultThreadFactory(), factory())) {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(2, 2, 1, HOURS, new LinkedBlockingQueue<>(4), workers);
      pool.prestartAllCoreThreads();
      pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
      Callable<Integer> submit =
          () -> {
            FutureTask<Integer> direct = new FutureTask<>(() -> 1);
            pool.getQueue().put(direct);
            return direct.get() + pool.submit(() -> 1).get();
          };
      List<FutureTask<Integer>> submitters = new ArrayList<>();
      for (int i = 0; i < THREADS; i++) {
        submitters.add(new FutureTask<>(submit));
        factory().newThread(submitters.get(i)).start();
      }
      for (Future<Integer> submitter : submitters) {
        Check.equal(2, Check.result(submitter));
      }
      Check.terminates(pool);
    }
  }

  public void onTheirOwnTheyKeepTheirNamesAndFailures() throws Exception {
    IOException failure = new IOException("checked");
    Thread thread = Virtual.factory("own-").newThread(() -> Action.throwUnchecked(failure));
    thread.setUncaughtExceptionHandler(
        (failed, thrown) -> say(failed.getName() + " " + thrown.equals(failure)));
    thread.start();
    thread.join();
    ExecutorService each = Virtual.executor("each-");
    show("name", () -> each.submit(() -> Thread.currentThread().getName()).get());
    show("stack", () -> each.submit(() -> new Throwable().getStackTrace().length).get());
    show("failure", () -> each.submit(() -> Action.throwUnchecked(failure)).get());
    Future<Object> stuck = each.submit(new SynchronousQueue<>()::take);
    say(each.shutdownNow());
    show("interrupted", () -> Check.result(stuck));
  }

  public void subtasksInheritScopedValuesAndOtherThreadsDoNot() throws Exception {
    String scoped = "java.lang.ScopedValue";
    String structured = "java.util.concurrent.StructuredTaskScope";
    Object user = Virtual.call(scoped, "newInstance");
    Callable<Object> read = () -> Virtual.call(scoped, "orElse", user, "nobody");
    Callable<Object> forking =
        () -> {
          Class<?> type = Class.forName(structured);
          try (AutoCloseable scope =
              (AutoCloseable)
                  (type.isInterface()
                      ? Virtual.call(structured, "open")
                      : type.getConstructor().newInstance())) {
            Object subtask = Virtual.call(structured, "fork", scope, read);
            Virtual.call(structured, "join", scope);
            return ((Supplier<?>) subtask).get()
                + " "
                + Virtual.executor("free-").submit(read).get();
          }
        };
    Runnable bound = () -> show("seen", forking);
    Object binding = Virtual.call(scoped, "where", user, "ada");
    Check.result(
        Virtual.executor("owner-")
            .submit(() -> Virtual.call(scoped + "$Carrier", "run", binding, bound)));
  }

  static ThreadFactory factory() throws ReflectiveOperationException {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }
}
