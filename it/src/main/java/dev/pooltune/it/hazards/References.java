package dev.pooltune.it.hazards;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.stream.Collectors.toList;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.WaysToMakeAPool;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.ObjectName;

/** The agent keeps nothing of the host's alive. */
public final class References {
  public void aDroppedPoolFreesItsClassLoaderAndLosesItsMBean() throws Exception {
    Map.Entry<ObjectName, Reference<ClassLoader>> dropped = useAndDrop();
    Check.collected("the class loader", dropped.getValue());
    Check.eventually("the MBean goes", () -> !Beans.server().isRegistered(dropped.getKey()));
  }

  public void aLivePoolDoesNotKeepTheContextLoaderOfItsCreator() throws Exception {
    Thread caller = Thread.currentThread();
    caller.setContextClassLoader(new URLClassLoader(new URL[0]));
    Reference<ClassLoader> loader = new WeakReference<>(caller.getContextClassLoader());
    ExecutorService pool = Executors.newCachedThreadPool();
    caller.setContextClassLoader(null);
    Check.collected("the class loader", loader);
    Check.terminates(pool);
  }

  public void aLivePoolDoesNotKeepTheLoaderOfATaskThatRanOrFailed() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1, References::silentThread);
    Check.result(pool.submit(() -> {}));
    Check.collected("the class loader", runTasksOfAnotherLoader(pool));
    Check.terminates(pool);
  }

  public void poolsAreToldApartByIdentity() throws Exception {
    List<ExecutorService> pools = new ArrayList<>();
    Set<ObjectName> names =
        Beans.addedBy(() -> Collections.addAll(pools, new AllEqual(), new AllEqual()));
    Check.equal(2, names.size());
    for (ExecutorService pool : pools) {
      Check.terminates(pool);
    }
  }

  public void aTaskIsFreedWhicheverWayItLeaves() throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(500));
    BlockingQueue<Runnable> queue = pool.getQueue();
    Semaphore gate = new Semaphore(0);
    Map<String, Action> exits = new LinkedHashMap<>();
    exits.put("remove", () -> new ArrayList<>(queue).forEach(pool::remove));
    exits.put("poll", () -> IntStream.range(0, 500).forEach(unused -> queue.poll()));
    exits.put("clear", queue::clear);
    exits.put("drainTo", () -> queue.drainTo(new ArrayList<>()));
    exits.put("purge", () -> cancelAndPurge(pool));
    exits.put("running", gate::release);
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
    pool.execute(gate::acquireUninterruptibly);
    for (Map.Entry<String, Action> exit : exits.entrySet()) {
      checkFreed(exit.getKey(), pool, exit.getValue());
    }
    pool.execute(gate::acquireUninterruptibly);
    Check.eventually("the worker is held", gate::hasQueuedThreads);
    checkFreed("shutdownNow", pool, pool::shutdownNow);
    gate.release();
    Check.terminates(pool);
  }

  private static void checkFreed(String route, ExecutorService pool, Action exit) throws Exception {
    List<Reference<?>> tasks =
        Stream.generate(() -> new WeakReference<>(pool.submit(() -> {})))
            .limit(600)
            .collect(toList());
    exit.run();
    Check.eventually(
        "every task that left by " + route + " is collected",
        () -> {
          System.gc();
          return tasks.stream().allMatch(task -> task.get() == null);
        });
  }

  private static void cancelAndPurge(ThreadPoolExecutor pool) {
    pool.getQueue().forEach(task -> ((Future<?>) task).cancel(false));
    pool.purge();
  }

  private static Map.Entry<ObjectName, Reference<ClassLoader>> useAndDrop() throws Exception {
    Beans.Managed<ExecutorService> managed = new Beans.Managed<>(WaysToMakeAPool::inIsolatedLoader);
    ClassLoader loader = managed.pool.getClass().getClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    Check.result(managed.pool.submit(() -> {}));
    Check.that(Beans.trySet(managed.name, "MaximumPoolSize", 2), "the pool can be tuned");
    Thread.currentThread().setContextClassLoader(null);
    return new AbstractMap.SimpleEntry<>(managed.name, new WeakReference<>(loader));
  }

  private static Reference<ClassLoader> runTasksOfAnotherLoader(ExecutorService pool)
      throws Exception {
    Class<?> type = WaysToMakeAPool.isolate(Failure.class);
    Runnable failure = (Runnable) type.getConstructor().newInstance();
    for (int i = 0; i < 200; i++) {
      pool.execute(new FutureTask<>(failure, "never"));
    }
    pool.execute(failure);
    return new WeakReference<>(type.getClassLoader());
  }

  private static Thread silentThread(Runnable worker) {
    Thread thread = new Thread(worker, "silent");
    thread.setUncaughtExceptionHandler((dead, thrown) -> {});
    return thread;
  }

  /** A task, and the exception that it throws. */
  public static final class Failure extends RuntimeException implements Runnable {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {
      throw this;
    }
  }

  private static final class AllEqual extends ScheduledThreadPoolExecutor {
    AllEqual() {
      super(1);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof AllEqual;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }
}
