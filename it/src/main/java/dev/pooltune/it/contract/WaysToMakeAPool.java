package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** However a pool is made, it has one MBean and its tasks run on our engine. */
public final class WaysToMakeAPool implements Scenarios.Generated {
  private static final ThreadFactory FACTORY = Thread::new;
  private static final RejectedExecutionHandler HANDLER = HandlerChoice.ABORT.create();
  private static final Class<?>[] PARAMETERS = {
    int.class, int.class, long.class, TimeUnit.class, BlockingQueue.class
  };

  @Override
  public Map<String, Action> scenarios() {
    Map<String, Callable<ExecutorService>> ways = new LinkedHashMap<>();
    ways.put("new", () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue()));
    ways.put("new with factory", () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue(), FACTORY));
    ways.put("new with handler", () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue(), HANDLER));
    ways.put(
        "new with both", () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue(), FACTORY, HANDLER));
    ways.put("fixed", () -> Executors.newFixedThreadPool(1));
    ways.put("fixed with factory", () -> Executors.newFixedThreadPool(1, FACTORY));
    ways.put("cached", Executors::newCachedThreadPool);
    ways.put("cached with factory", () -> Executors.newCachedThreadPool(FACTORY));
    ways.put("single", Executors::newSingleThreadExecutor);
    ways.put("single with factory", () -> Executors.newSingleThreadExecutor(FACTORY));
    ways.put("scheduled", () -> Executors.newScheduledThreadPool(1));
    ways.put("scheduled with factory", () -> Executors.newScheduledThreadPool(1, FACTORY));
    ways.put("single scheduled", Executors::newSingleThreadScheduledExecutor);
    ways.put(
        "single scheduled with factory", () -> Executors.newSingleThreadScheduledExecutor(FACTORY));
    ways.put("subclass", Subclass::new);
    ways.put("scheduled subclass", () -> new ScheduledThreadPoolExecutor(1, FACTORY, HANDLER) {});
    ways.put(
        "constructor reference", () -> Optional.of(1).map(ScheduledThreadPoolExecutor::new).get());
    ways.put(
        "reflection",
        () ->
            ThreadPoolExecutor.class
                .getConstructor(PARAMETERS)
                .newInstance(1, 1, 0, SECONDS, queue()));
    ways.put("method handle", WaysToMakeAPool::byMethodHandle);
    ways.put("static initializer", () -> Holder.POOL);
    ways.put("a loader that sees only the JDK", WaysToMakeAPool::inIsolatedLoader);
    // No frame of the application is on the stack of this constructor.
    ways.put("a JDK thread", WaysToMakeAPool::onAJdkThread);

    Map<String, Action> scenarios = new LinkedHashMap<>();
    ways.forEach((name, way) -> scenarios.put(name, () -> check(way)));
    return scenarios;
  }

  private static void check(Callable<ExecutorService> way) throws Exception {
    Beans.Managed<ExecutorService> managed = new Beans.Managed<>(way);
    Check.that(Check.runsOnEngine(managed.pool), "our engine runs the task");
    Check.equal("pooltune", Beans.get(managed.name, "Engine"));
    Check.terminates(managed.pool);
    Check.eventually("the MBean goes", () -> !Beans.server().isRegistered(managed.name));
  }

  private static BlockingQueue<Runnable> queue() {
    return new LinkedBlockingQueue<>();
  }

  private static ExecutorService onAJdkThread() throws Exception {
    FutureTask<ExecutorService> made = new FutureTask<>(Executors::newCachedThreadPool);
    new Thread(made, "maker").start();
    return Check.result(made);
  }

  private static ExecutorService byMethodHandle() {
    try {
      return (ThreadPoolExecutor)
          MethodHandles.publicLookup()
              .findConstructor(
                  ThreadPoolExecutor.class, MethodType.methodType(void.class, PARAMETERS))
              .invokeExact(1, 1, 0L, SECONDS, queue());
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  /** Makes a {@link Subclass} in a class loader of its own, as a web application would. */
  public static ExecutorService inIsolatedLoader() throws Exception {
    return (ExecutorService) isolate(Subclass.class).getConstructor().newInstance();
  }

  /** Loads the class again, in a new loader whose parent is the boot loader. */
  public static Class<?> isolate(Class<?> type) throws ClassNotFoundException {
    URL programs = type.getProtectionDomain().getCodeSource().getLocation();
    return new URLClassLoader(new URL[] {programs}, null).loadClass(type.getName());
  }

  /** Depends on nothing but the JDK. Its one worker leaves as soon as it is idle. */
  public static final class Subclass extends ThreadPoolExecutor {
    public Subclass() {
      super(0, 1, 1, MILLISECONDS, new LinkedBlockingQueue<>());
    }
  }

  private static final class Holder {
    static final ExecutorService POOL = Executors.newFixedThreadPool(1);
  }
}
