package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** The parts of {@link ThreadPoolExecutor}'s API that the random walks do not reach. */
public final class PoolApi {

  public void constructorsRefuseBadArguments() {
    Object[] good = {
      1,
      2,
      1L,
      SECONDS,
      new SynchronousQueue<>(),
      new WorkerFactory(new Journal()),
      HandlerChoice.ABORT.create()
    };
    Object[] bad = {-1, 0, -1L, null, null, null, null};
    // Every pair, because the order of the checks decides which exception is thrown.
    for (int first = 0; first < good.length; first++) {
      for (int second = first; second < good.length; second++) {
        Object[] arguments = good.clone();
        arguments[first] = bad[first];
        arguments[second] = bad[second];
        show("bad " + first + " and " + second, () -> PoolClass.PLAIN.create(arguments));
      }
    }
    show("core above maximum", () -> PoolClass.PLAIN.create(3, 2, 1, SECONDS, good[4]));
  }

  public void eachConstructorHasTheJdksDefaults() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    ThreadFactory factory = task -> new Thread(task, "own");
    RejectedExecutionHandler handler = HandlerChoice.DISCARD.create();
    for (ThreadPoolExecutor pool :
        Arrays.asList(
            PoolClass.PLAIN.create(1, 2, 3, SECONDS, queue),
            PoolClass.PLAIN.create(1, 2, 3, SECONDS, queue, factory),
            PoolClass.PLAIN.create(1, 2, 3, SECONDS, queue, handler),
            PoolClass.PLAIN.create(1, 2, 3, SECONDS, queue, factory, handler))) {
      show("same queue", () -> pool.getQueue() == queue);
      show("same factory", () -> pool.getThreadFactory() == factory);
      show("handler", pool::getRejectedExecutionHandler);
      show("thread", () -> Check.result(pool.submit(PoolApi::describeThread)));
      Check.terminates(pool);
    }
  }

  public void factoriesNameTheirThreadsAsBefore() throws Exception {
    for (ExecutorService pool :
        Arrays.asList(
            Executors.newFixedThreadPool(2),
            Executors.newCachedThreadPool(),
            Executors.newSingleThreadExecutor(),
            Executors.newScheduledThreadPool(2),
            Executors.newSingleThreadScheduledExecutor())) {
      show(pool.getClass().getName(), () -> Check.result(pool.submit(PoolApi::describeThread)));
      Check.terminates(pool);
    }
    show("unnamed thread", () -> new Thread(() -> {}).getName());
  }

  public void methodsRefuseBadArguments() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 2, 3, new LinkedBlockingQueue<>());
    rig.stepVoid("execute null", () -> pool.execute(null));
    rig.step("submit null", () -> pool.submit((Runnable) null).isDone());
    rig.step("remove null", () -> pool.remove(null));
    rig.stepVoid("null factory", () -> pool.setThreadFactory(null));
    rig.stepVoid("null handler", () -> pool.setRejectedExecutionHandler(null));
    rig.stepVoid("negative keep-alive", () -> pool.setKeepAliveTime(-1, SECONDS));
    rig.stepVoid("keep-alive without unit", () -> pool.setKeepAliveTime(1, null));
    rig.step("get keep-alive without unit", () -> pool.getKeepAliveTime(null));
    rig.step("await without unit", () -> pool.awaitTermination(1, null));
    rig.stepVoid("zero keep-alive", () -> pool.setKeepAliveTime(0, SECONDS));
    rig.stepVoid("core time-out at zero", () -> pool.allowCoreThreadTimeOut(true));
    rig.stepVoid("longest keep-alive", () -> pool.setKeepAliveTime(Long.MAX_VALUE, DAYS));
    rig.stepVoid("core time-out", () -> pool.allowCoreThreadTimeOut(true));
    rig.stepVoid("zero with core time-out", () -> pool.setKeepAliveTime(0, SECONDS));
    rig.release(rig.execute());
    rig.finish();
  }

  public void sizesBeyondTheWorkerCountsBitsActAsInTheJdk() throws Exception {
    for (int size : new int[] {1 << 29, (1 << 29) + 1, Integer.MAX_VALUE}) {
      Rig rig = new Rig();
      ThreadPoolExecutor pool = rig.open(PoolClass.PLAIN, 0, size, new SynchronousQueue<>());
      rig.execute();
      rig.stepVoid("setCorePoolSize", () -> pool.setCorePoolSize(size));
      rig.execute();
      rig.finish();
    }
  }

  public void theHandlerThatWasSetIsTheOneThatIsKept() throws Exception {
    for (QueueChoice queue : Arrays.asList(QueueChoice.SYNCHRONOUS, QueueChoice.LINKED_BOUNDED)) {
      ThreadPoolExecutor pool = PoolClass.PLAIN.create(0, 1, 1, HOURS, queue.create());
      for (HandlerChoice choice : HandlerChoice.values()) {
        for (RejectedExecutionHandler handler : Arrays.asList(choice.create(), choice.create())) {
          pool.setRejectedExecutionHandler(handler);
          pool.setMaximumPoolSize(pool.getMaximumPoolSize() + 10_000);
          Check.equal(handler, pool.getRejectedExecutionHandler());
        }
      }
      say(pool.getMaximumPoolSize());
    }
  }

  public void aScraperCallsNothingThatASubclassCanOverride() throws Exception {
    Rig rig = new Rig();
    rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
    rig.execute();
    rig.submit(Task.Ending.THROWS);
    rig.stepVoid("scrape", Beans::scrape);
    rig.finish();
  }

  public void aNewFactoryMakesTheNextWorker() throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(2, 2, 1, HOURS, new LinkedBlockingQueue<>());
    for (String name : Arrays.asList("first", "second")) {
      pool.setThreadFactory(task -> new Thread(task, name));
      show(name, () -> Check.result(pool.submit(PoolApi::describeThread)));
    }
    Check.terminates(pool);
  }

  public void bulkSubmissionsReturnTheirResults() throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    Callable<Object> fails =
        () -> {
          throw new IOException("from the task");
        };
    Callable<Object> hangs = new SynchronousQueue<>()::take;
    for (Future<Object> future : pool.invokeAll(Arrays.asList(() -> 1, fails, () -> 3))) {
      show("invokeAll", future::get);
    }
    for (Future<Object> future : pool.invokeAll(Arrays.asList(hangs, hangs), 5, MILLISECONDS)) {
      show("late invokeAll", future::isCancelled);
    }
    show("invokeAny", () -> pool.invokeAny(Arrays.asList(fails, () -> 2)));
    show("failed invokeAny", () -> pool.invokeAny(Arrays.asList(fails, fails)));
    show("late invokeAny", () -> pool.invokeAny(Arrays.asList(hangs, hangs), 5, MILLISECONDS));
    show("empty invokeAny", () -> pool.invokeAny(Collections.<Callable<Object>>emptyList()));
    show("submit with result", () -> pool.submit(() -> {}, "given").get());
    show(
        "stages",
        () -> CompletableFuture.supplyAsync(() -> 1, pool).thenApplyAsync(n -> n + 1, pool).get());
    Check.terminates(pool);
  }

  public void awaitTerminationWakesTimesOutAndIsInterruptible() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
    Task task = rig.execute();
    Future<Boolean> first = Check.blockedIn(() -> pool.awaitTermination(1, HOURS));
    Future<Boolean> second = Check.blockedIn(() -> pool.awaitTermination(Long.MAX_VALUE, DAYS));
    rig.stepVoid("shutdown", pool::shutdown);
    rig.step("too short", () -> pool.awaitTermination(1, MILLISECONDS));
    rig.step("negative", () -> pool.awaitTermination(Long.MIN_VALUE, DAYS));
    Callable<Boolean> interrupted =
        () -> {
          Thread.currentThread().interrupt();
          return pool.awaitTermination(1, HOURS);
        };
    rig.step("interrupted", interrupted);
    rig.release(task);
    show("waiters", () -> Check.result(first) && Check.result(second));
    show("interrupted after the end", interrupted);
    show("still interrupted", Thread::interrupted);
  }

  public void shutdownNowReturnsAListThatTheCallerOwns() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.PLAIN, 1, 1, new LinkedBlockingQueue<>());
    for (int i = 0; i < 3; i++) {
      rig.execute();
    }
    rig.step("class of the list", () -> pool.shutdownNow().getClass());
    rig.stepVoid("shutdown after the end", pool::shutdown);
    rig.finish();
  }

  public void aTaskMayControlItsOwnPool() throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(1, 4, 1, HOURS, new LinkedBlockingQueue<>());
    Map<String, Action> calls = new LinkedHashMap<>();
    calls.put("setCorePoolSize", () -> pool.setCorePoolSize(0));
    calls.put("setKeepAliveTime", () -> pool.setKeepAliveTime(1, MINUTES));
    calls.put("allowCoreThreadTimeOut", () -> pool.allowCoreThreadTimeOut(true));
    calls.put("shutdown", pool::shutdown);
    calls.put("shutdownNow", pool::shutdownNow);
    Runnable task =
        () ->
            calls.forEach(
                (name, call) -> {
                  showVoid(name, call);
                  say("interrupted " + Thread.interrupted() + " in " + pool);
                });
    Check.result(pool.submit(task));
    Check.terminates(pool);
  }

  public void terminatedSeesAPoolThatIsTidying() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
    Task task = rig.execute(Task.Ending.LEAVES_AN_INTERRUPT);
    rig.stepVoid("shutdown", pool::shutdown);
    rig.onNext(
        "terminated",
        () -> rig.journal.note(pool + " " + pool.isTerminating() + " " + Thread.interrupted()));
    rig.release(task);
  }

  public void tasksQueuedBeforeThePoolExistedAreRun() throws Exception {
    Rig rig = new Rig();
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    queue.add(() -> rig.journal.note("early task"));
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, queue);
    rig.stepVoid("shutdown", pool::shutdown);
    rig.step("prestartCoreThread", pool::prestartCoreThread);
    rig.finish();
  }

  public void theSameTaskMayBeQueuedManyTimes() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.PLAIN, 1, 1, new LinkedBlockingQueue<>());
    Task task = rig.execute();
    for (int i = 0; i < 3; i++) {
      rig.stepVoid("again", () -> pool.execute(task));
    }
    rig.step("remove one", () -> pool.remove(task));
    rig.finish();
  }

  public void countsAreExactAfterManyTasks() throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(4, 4, 1, HOURS, new LinkedBlockingQueue<>());
    for (int i = 0; i < 20_000; i++) {
      pool.execute(() -> {});
    }
    Check.eventually(
        "an idle pool has counted every task",
        () -> pool.getCompletedTaskCount() == 20_000 && pool.getActiveCount() == 0);
    Check.terminates(pool);
    say(pool + " " + pool.getTaskCount());
  }

  public void aRunningTaskSeesItsPredecessorsCounted() throws Exception {
    ThreadPoolExecutor pool = PoolClass.PLAIN.create(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
    List<Future<String>> seen = new ArrayList<>();
    Semaphore allQueued = new Semaphore(0);
    pool.execute(allQueued::acquireUninterruptibly);
    for (int i = 0; i < 200; i++) {
      seen.add(pool.submit(() -> pool.getTaskCount() + " " + pool));
    }
    allQueued.release();
    for (Future<String> each : seen) {
      say(Check.result(each));
    }
    Check.terminates(pool);
  }

  private static String describeThread() {
    Thread thread = Thread.currentThread();
    return String.format(
        "%s %s group=%s daemon=%b priority=%d loader=%s",
        thread.getClass(),
        thread.getName(),
        thread.getThreadGroup().getName(),
        thread.isDaemon(),
        thread.getPriority(),
        thread.getContextClassLoader());
  }
}
