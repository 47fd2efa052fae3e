package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Where releases of the JDK differ, the running one decides. */
public final class JdkVersions {
  private static final boolean JAVA_8 = Check.jdk() == 8;

  public void onlyJava8AcceptsACoreSizeAboveTheMaximum() {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    showVoid("setCorePoolSize", () -> pool.setCorePoolSize(2));
    Check.equal(JAVA_8 ? 2 : 1, pool.getCorePoolSize());
    Check.equal(1, pool.getMaximumPoolSize());
  }

  public void afterExecuteThatThrowsIsCalledAgainExceptOnJava8() throws Exception {
    List<Throwable> calls = new CopyOnWriteArrayList<>();
    CompletableFuture<Throwable> death = new CompletableFuture<>();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(), reportingTo(death)) {
          @Override
          protected void afterExecute(Runnable task, Throwable thrown) {
            calls.add(thrown);
            throw new IllegalStateException("call " + calls.size());
          }
        };
    pool.execute(() -> {});
    Check.equal(JAVA_8 ? "call 1" : "call 2", Check.result(death).getMessage());
    Check.terminates(pool);
    say(calls);
  }

  public void aCheckedExceptionIsWrappedInAnErrorOnlyOnJava8() throws Exception {
    CompletableFuture<Throwable> death = new CompletableFuture<>();
    ExecutorService pool = Executors.newFixedThreadPool(1, reportingTo(death));
    pool.execute(() -> Action.throwUnchecked(new IOException()));
    Check.equal(JAVA_8 ? Error.class : IOException.class, Check.result(death).getClass());
    Check.terminates(pool);
  }

  public void finalizeShutsThePoolDownOnlyOnJava8() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    Method finalize = ThreadPoolExecutor.class.getDeclaredMethod("finalize");
    finalize.setAccessible(true);
    finalize.invoke(pool);
    Check.equal(JAVA_8, pool.isShutdown());
  }

  public void aDroppedSingleThreadExecutorShutsItselfDown() throws Exception {
    Thread worker = Check.result(submitToADroppedExecutor());
    Check.eventually(
        "its worker ends",
        () -> {
          System.gc();
          return !worker.isAlive();
        });
  }

  public void fromJava21WorkersStartInThePoolsThreadContainer() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Thread worker = Check.result(pool.submit(Thread::currentThread));
    if (Check.jdk() >= 21) {
      Object container = HostHabits.read(worker, "container");
      Check.that(container == HostHabits.read(pool, "container"), container + " is the pool's");
    }
    Check.terminates(pool);
  }

  public void anOverriddenStartIsCalledOnlyBeforeJava21() throws Exception {
    AtomicBoolean called = new AtomicBoolean();
    ThreadFactory factory =
        worker ->
            new Thread(worker, "overrides start") {
              @Override
              public synchronized void start() {
                called.set(true);
                super.start();
              }
            };
    ExecutorService pool = Executors.newFixedThreadPool(1, factory);
    pool.execute(() -> {});
    Check.terminates(pool);
    Check.equal(Check.jdk() < 21, called.get());
  }

  /** Without the spare worker that such a wait earns, the call that would end it never runs. */
  public void fromJava17AForkJoinWorkerThatBlocksOnAPoolsQueueIsReplaced() throws Exception {
    if (Check.jdk() < 17) {
      return;
    }
    BlockingQueue<Runnable> queue =
        new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(1)).getQueue();
    Action put = () -> queue.put(() -> {});
    checkUnblockedInTheSameForkJoinPool(queue::take, put);
    put.run();
    checkUnblockedInTheSameForkJoinPool(put, queue::take);
  }

  private static void checkUnblockedInTheSameForkJoinPool(Action blocks, Action unblocks)
      throws Exception {
    ForkJoinPool forkJoin = new ForkJoinPool(1);

    Future<String> blocked =
        forkJoin.submit(
            () -> {
              Future<String> unused = ForkJoinTask.adapt(unblocks.asCall()).fork();
              return blocks.asCall().call();
            });
    Check.equal("done", Check.result(blocked));
    forkJoin.shutdown();
  }

  /** The executor stays reachable until its task is in, or it could shut down too early. */
  private static Future<Thread> submitToADroppedExecutor() {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    synchronized (executor) {
      return executor.submit(Thread::currentThread);
    }
  }

  private static ThreadFactory reportingTo(CompletableFuture<Throwable> death) {
    return worker -> {
      Thread thread = new Thread(worker, "doomed");
      thread.setUncaughtExceptionHandler((dead, thrown) -> death.complete(thrown));
      return thread;
    };
  }
}
