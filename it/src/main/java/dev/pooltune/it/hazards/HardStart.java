package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.WaysToMakeAPool;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Hosts that first use a pool at a bad moment, when the agent may still have classes to load or a
 * thread to start. Each needs a JVM of its own. Afterwards, pools must work as ever.
 */
public enum HardStart {
  ON_AN_INTERRUPTED_THREAD {
    @Override
    void begin() throws Exception {
      Thread.currentThread().interrupt();
      ExecutorService pool = Executors.newFixedThreadPool(1);
      pool.execute(() -> {});
      pool.shutdown();
      Check.that(Thread.interrupted(), "the thread is still interrupted");
    }
  },

  IN_A_WEB_APPLICATION_THAT_IS_THEN_UNDEPLOYED {
    @Override
    void begin() throws Exception {
      ThreadGroup group = new ThreadGroup("web application");
      FutureTask<Reference<?>> deployment = new FutureTask<>(HardStart::deploy);
      new Thread(group, deployment, "deployer").start();
      Check.collected("the class loader", Check.result(deployment));
      Check.eventually("no thread is left in the group", () -> group.activeCount() == 0);
    }
  },

  ON_A_THREAD_THAT_HIDES_ITS_CONTEXT_LOADER {
    @Override
    void begin() throws Exception {
      Thread ready = new Thread(HardStart::runHandedWorker, "made beforehand");
      FutureTask<String> use = new FutureTask<>(((Action) () -> use(ready)).asCall());
      new Thread(use, "secretive") {
        @Override
        public ClassLoader getContextClassLoader() {
          throw new UnsupportedOperationException();
        }
      }.start();
      Check.result(use);
    }

    private void use(Thread ready) throws Exception {
      ThreadFactory factory =
          worker -> {
            handedWorker = worker;
            return ready;
          };
      ExecutorService pool = Executors.newFixedThreadPool(1, factory);
      pool.execute(() -> {});
      Check.terminates(pool);
    }
  },

  MAKING_IT_WITH_THE_STACK_NEARLY_FULL {
    @Override
    void begin() throws Exception {
      // The JDK's own classes do not survive being initialized there.
      Class.forName(ThreadPoolExecutor.class.getName());
      if (Check.jdk() >= 21) {
        Class.forName("jdk.internal.vm.SharedThreadContainer");
        Class.forName("jdk.internal.vm.ThreadContainers");
      }
      BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
      ThreadFactory factory = Thread::new;
      TimeUnit unit = HOURS;
      ThreadPoolExecutor[] deepest = new ThreadPoolExecutor[1];
      atEachDepth(
          () -> {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, unit, queue, factory);
            deepest[0] = deepest[0] == null ? pool : deepest[0];
          });
      Check.equal("ran", Check.result(deepest[0].submit(() -> "ran")));
      Check.eventually(
          "only the deepest pool is left",
          () -> {
            System.gc();
            return Beans.pools().size() == 1;
          });
      Check.equal("[jdk]", Beans.engines().toString());
      Check.terminates(deepest[0]);
    }
  },

  LOADING_ITS_CLASS_WITH_THE_STACK_NEARLY_FULL {
    @Override
    void begin() throws Exception {
      Runnable load =
          () -> {
            try {
              Class.forName("java.util.concurrent.ThreadPoolExecutor", false, null);
            } catch (ClassNotFoundException e) {
              throw new IllegalStateException(e);
            }
          };
      // Loading the class takes less stack than anything that an agent can do about it.
      atEachDepth(load);
      ExecutorService first = Executors.newFixedThreadPool(1);
      first.execute(() -> {});
      Check.eventually("the first pool is found", () -> !Beans.pools().isEmpty());
    }
  },
  SUBMITTING_WITH_THE_STACK_NEARLY_FULL {
    @Override
    void begin() throws Exception {
      ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
      Semaphore gate = new Semaphore(0);
      pool.execute(gate::acquireUninterruptibly);
      Runnable task = () -> {};
      atEachDepth(() -> pool.execute(task));
      gate.release();
      Check.equal("ran", Check.result(pool.submit(() -> "ran")));
      Check.terminates(pool);
    }
  },

  WITH_THE_HEAP_FULL {
    @Override
    void begin() throws Exception {
      ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>());
      AtomicInteger ran = new AtomicInteger();
      pool.execute(() -> fillHeapOnceQueued(pool));
      for (int i = 0; i < QUEUED; i++) {
        pool.execute(ran::incrementAndGet);
      }
      pool.execute(() -> ballast = null);
      // This thread must not allocate until the last task has run.
      long start = System.nanoTime();
      while ((ran.get() < QUEUED || ballast != null) && System.nanoTime() - start < 30e9) {
        LockSupport.parkNanos(1_000_000);
      }
      ballast = null;
      Check.equal(QUEUED, ran.get());
      Check.terminates(pool);
    }
  };

  private static final int QUEUED = 100;
  private static final int DEPTHS = 3000;

  private static final ThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();
  private static volatile Object[] ballast;
  private static volatile Runnable handedWorker;

  abstract void begin() throws Exception;

  void checkLaterPools() throws Exception {
    Beans.Managed<ExecutorService> later =
        new Beans.Managed<>(() -> Executors.newFixedThreadPool(1));
    for (int i = 0; i < 100; i++) {
      Check.that(Check.runsOnEngine(later.pool), "our engine runs a later pool");
    }
    Check.that(Beans.trySet(later.name, "CorePoolSize", 2), "a later pool can be tuned");
  }

  public static void main(String[] arguments) throws Exception {
    try {
      HardStart start = valueOf(arguments[0]);
      start.begin();
      start.checkLaterPools();

      say("unharmed");
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
    }
    // A failure may have left workers behind.
    System.exit(0);
  }

  private static Reference<?> deploy() throws Exception {
    ClassLoader loader = WaysToMakeAPool.isolate(WaysToMakeAPool.Subclass.class).getClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    INHERITED.set(loader);
    Class<?> type = loader.loadClass(WaysToMakeAPool.Subclass.class.getName());
    ExecutorService pool = (ExecutorService) type.getConstructor().newInstance();
    pool.execute(() -> {});
    Check.terminates(pool);
    return new WeakReference<>(loader);
  }

  private static void runHandedWorker() {
    handedWorker.run();
  }

  /**
   * Overflows the stack, then makes the call at each depth on the way back, so that every point in
   * it overflows once.
   */
  private static void atEachDepth(Runnable call) {
    descend(call, new int[] {DEPTHS});
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void descend(Runnable call, int[] callsLeft) {
    try {
      descend(call, callsLeft);
    } catch (StackOverflowError bottom) {
      // The way back begins here.
    }
    if (callsLeft[0]-- > 0) {
      call.run();
    }
  }

  private static void fillHeapOnceQueued(ThreadPoolExecutor pool) {
    while (pool.getQueue().size() <= QUEUED) {
      LockSupport.parkNanos(1_000_000);
    }
    for (int size = 1 << 20; size > 0; size /= 2) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = ballast;
          ballast = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
  }
}
