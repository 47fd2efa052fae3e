package dev.pooltune.it.hazards;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import dev.pooltune.it.contract.Scenarios;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerDelegate;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/** Which pools get an MBean, and what the host's listeners and queues may do to it. */
public final class Registration {
  public void aListenerMayWaitForAnotherThreadThatMakesAndEndsAPool() throws Exception {
    Thread caller = Thread.currentThread();
    AtomicInteger heard = new AtomicInteger();
    NotificationListener listener =
        (notification, handback) -> {
          if (Thread.currentThread().equals(caller)) {
            CompletableFuture.runAsync(() -> Executors.newCachedThreadPool().shutdown()).join();
            heard.incrementAndGet();
          }
        };
    whileListening(listener, () -> Holder.POOL.shutdown());
    Check.that(heard.get() > 0, "the listener ran");
  }

  public void aListenerThatThrowsDoesNotReachTheApplication() throws Exception {
    whileListening(
        (notification, handback) -> {
          throw new LinkageError("from the listener");
        },
        () -> {
          ExecutorService pool = Executors.newFixedThreadPool(1);
          Check.that(Check.runsOnEngine(pool), "our engine runs the task");
          Check.terminates(pool);
        });
  }

  public void aQueueThatStaysLockedCostsAScraperOnlyItsOwnReadings() throws Exception {
    Semaphore over = new Semaphore(0);
    BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(1);
    Beans.Managed<ThreadPoolExecutor> managed =
        new Beans.Managed<>(() -> new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue));
    queue.add(() -> {});
    // The queue adds to the target while it holds its lock.
    List<Runnable> target =
        new ArrayList<Runnable>() {
          @Override
          public boolean add(Runnable task) {
            over.acquireUninterruptibly();
            return true;
          }
        };
    Future<Integer> holder = Check.blockedIn(() -> queue.drainTo(target));

    Check.eventually(
        "a read is refused instead of hanging",
        () -> {
          Future<Object> read = Check.blockedIn(() -> Beans.get(managed.name, "QueueLength"));
          return read.isDone() && Scenarios.outcome(read::get).contains("does not answer");
        });
    Check.that(
        Scenarios.outcome(() -> Beans.get(managed.name, "QueuedTasks")).contains("does not answer"),
        "so is a scan");
    List<Attribute> values =
        Beans.server()
            .getAttributes(
                managed.name,
                Stream.of(Beans.server().getMBeanInfo(managed.name).getAttributes())
                    .map(MBeanAttributeInfo::getName)
                    .toArray(String[]::new))
            .asList();
    Check.that(values.contains(new Attribute("PoolSize", 0)), values + " has the other gauges");

    over.release();
    Check.result(holder);
    Check.eventually(
        "the queue is read again",
        () -> Scenarios.outcome(() -> Beans.get(managed.name, "QueueLength")).equals("0"));
    managed.pool.shutdownNow();
  }

  public void theProcessReaperStaysTheJdks() throws Exception {
    String java = Paths.get(System.getProperty("java.home"), "bin", "java").toString();
    checkNoPoolAppears(() -> new ProcessBuilder(java, "-version").start().waitFor());
    Thread reaper =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("process reaper"))
            .findFirst()
            .orElseThrow(AssertionError::new);
    Check.eventually("the reaper is idle", () -> Check.isWaiting(reaper));
    Check.that(!Check.hasEngineFrame(reaper.getStackTrace()), "the JDK's code runs the reaper");
  }

  public void theVirtualThreadUnparkerStaysTheJdks() throws Exception {
    ThreadFactory factory = Check.jdk() >= 21 ? VirtualThreads.factory() : Thread::new;
    checkNoPoolAppears(
        () -> {
          Thread sleeper = factory.newThread(() -> LockSupport.parkNanos(1_000_000));
          sleeper.start();
          sleeper.join();
        });
  }

  public void anHttpClientsPoolIsTheApplications() throws Exception {
    if (Check.jdk() >= 11) {
      Method newClient = Class.forName("java.net.http.HttpClient").getMethod("newHttpClient");
      Beans.Managed<Object> client = new Beans.Managed<>(() -> newClient.invoke(null));
      Check.equal("pooltune", Beans.get(client.name, "Engine"));
    }
  }

  public void theHostCanReachNoMoreOfTheJdkThanBefore() throws Exception {
    if (Check.jdk() >= 17) {
      for (Class<?> type :
          Arrays.asList(ThreadPoolExecutor.class, AtomicInteger.class, Thread.class)) {
        Field field =
            Stream.of(type.getDeclaredFields())
                .filter(each -> Modifier.isPrivate(each.getModifiers()))
                .findFirst()
                .orElseThrow(AssertionError::new);
        String outcome = Scenarios.outcome(((Action) () -> field.setAccessible(true)).asCall());
        Check.that(outcome.contains("InaccessibleObjectException"), field + " is closed");
      }
    }
  }

  private static void checkNoPoolAppears(Action action) throws Exception {
    for (ObjectName added : Beans.addedBy(action)) {
      // The scheduler of virtual threads, and the code that makes them, are meant to be listed.
      Object engine = Beans.get(added, "Engine");
      Check.that("forkjoin".equals(engine) || "virtual".equals(engine), added + " is no executor");
    }
  }

  private static void whileListening(NotificationListener listener, Action action)
      throws Exception {
    Beans.server().addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener, null, null);
    try {
      action.run();
    } finally {
      Beans.server().removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener);
    }
  }

  private static final class Holder {
    static final ExecutorService POOL = Executors.newCachedThreadPool();
  }
}
