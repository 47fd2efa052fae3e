package dev.pooltune.it.unusual;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import javax.management.ObjectName;

/**
 * Libraries' subclasses of the JDK's pool. They are reached by reflection, since this Tomcat cannot
 * share a class path with the build's. The settings file must try {@code Discard} on {@code
 * LibraryPools.make}.
 */
public final class LibraryPools {
  private static final String TOMCAT = "org.apache.tomcat.util.threads.";
  private static final String DUBBO = "org.apache.dubbo.common.threadpool.support.eager.";
  private static final String ELASTIC = "org.elasticsearch.common.util.concurrent.EsExecutors$";
  private static final String MINA = "org.apache.mina.";

  public void poolsThatAddThreadsFirstAreTreatedAlike() throws Exception {
    List<Subject> subjects = new ArrayList<>();
    subjects.add(new Subject(LibraryPools::tomcat));
    subjects.add(new Subject(LibraryPools::dubbo));
    subjects.add(new Subject(LibraryPools::elasticsearch));
    for (Subject subject : subjects) {
      checkSkipped(subject);
      subject.refuses("RejectionPolicy", "Discard", "would lose tasks");
      subject.refuses("QueueCapacity", 5, "would limit nothing");
      subject.flood(500);
      subject.block(20);
      subject.set("MaximumPoolSize", 9);
      subject.await("ActiveCount", 9);
    }
    Ticks.awaitAudit();
    for (Subject subject : subjects) {
      Check.equal(0L, subject.get("RejectedTaskCount"));
      subject.end();
    }
  }

  public void aFullQueueOfSuchAPoolStillCounts() throws Exception {
    Subject subject = new Subject(() -> dubbo(3));
    int refused = 0;
    while (refused < 5) {
      try {
        subject.block(1);
      } catch (RejectedExecutionException full) {
        refused++;
      }
    }
    subject.await("RejectedTaskCount", 5L);
    subject.end();
  }

  public void anOrdinaryQueueOfTheHostsOwnCanStillBeTuned() throws Exception {
    BlockingQueue<Runnable> queue =
        make(
            "org.elasticsearch.common.util.concurrent.SizeBlockingQueue",
            new LinkedTransferQueue<>(),
            10);
    Subject subject =
        new Subject(() -> new ThreadPoolExecutor(1, 1, 1, HOURS, queue, (task, pool) -> {}));
    subject.await("QueueCapacity", 10);
    subject.set("RejectionPolicy", "Discard");
    subject.block(12);
    Check.equal(1L, subject.get("RejectedTaskCount"));
    subject.end();
  }

  public void minasOwnWorkersAreReadButNotSteered() throws Exception {
    Subject subject = new Subject(LibraryPools::mina);
    checkSkipped(subject);
    for (int session = 0; session < 4; session++) {
      subject.pool.execute(blockingEvent(subject));
      int busy = session + 1;
      Check.eventually("the event is handled", () -> subject.gate.getQueueLength() == busy);
    }
    subject.await("PoolSize", 4);
    subject.await("ActiveCount", 4);
    Check.equal(4, subject.get("MaximumPoolSize"));
    Check.equal(-1, subject.get("QueueLength"));
    subject.refuses("CorePoolSize", 2, "its own workers");
    subject.gate.release(4);
    subject.await("CompletedTaskCount", 4L);
    subject.pool.shutdown();
    Check.eventually("the MBean goes", () -> !Beans.server().isRegistered(subject.name));
  }

  private static void checkSkipped(Subject subject) throws Exception {
    Check.that(!subject.get("RejectionPolicy").equals("Discard"), "the file's policy is not taken");
    ObjectName agent = new ObjectName("pooltune:type=Agent");
    String skipped = Arrays.toString((String[]) Beans.get(agent, "SettingsFileSkippedLines"));
    Check.that(
        skipped.contains(subject.name.getKeyProperty("name")), skipped + " names " + subject.name);
  }

  private static ThreadPoolExecutor mina() throws Exception {
    return make(MINA + "filter.executor.OrderedThreadPoolExecutor", 4, 4);
  }

  private static ThreadPoolExecutor tomcat() throws Exception {
    Object queue = make(TOMCAT + "TaskQueue");
    return link(queue, "parent", make(TOMCAT + "ThreadPoolExecutor", 1, 4, 1L, HOURS, queue));
  }

  private static ThreadPoolExecutor dubbo() throws Exception {
    return dubbo(Integer.MAX_VALUE);
  }

  private static ThreadPoolExecutor dubbo(int capacity) throws Exception {
    Object queue = make(DUBBO + "TaskQueue", capacity);
    Object threads = Executors.defaultThreadFactory();
    Object abort = new ThreadPoolExecutor.AbortPolicy();
    return link(
        queue,
        "executor",
        make(DUBBO + "EagerThreadPoolExecutor", 1, 4, 1L, HOURS, queue, threads, abort));
  }

  /** Its scaling pool is the JDK's with this queue and this handler. */
  private static ThreadPoolExecutor elasticsearch() throws Exception {
    Object queue = make(ELASTIC + "ExecutorScalingQueue");
    Object force = make(ELASTIC + "ForceQueuePolicy");
    return link(
        queue, "executor", make(ThreadPoolExecutor.class.getName(), 1, 4, 1L, HOURS, queue, force));
  }

  private static ThreadPoolExecutor link(Object queue, String name, ThreadPoolExecutor pool)
      throws Exception {
    Field field = queue.getClass().getDeclaredField(name);
    field.setAccessible(true);
    field.set(queue, pool);
    return pool;
  }

  private static Runnable blockingEvent(Subject subject) throws Exception {
    Class<?> next = Class.forName(MINA + "core.filterchain.IoFilter$NextFilter");
    Object filter =
        Proxy.newProxyInstance(
            next.getClassLoader(),
            new Class<?>[] {next},
            (proxy, method, arguments) -> {
              subject.gate.acquire();
              return null;
            });
    Object type =
        Class.forName(MINA + "core.session.IoEventType").getField("MESSAGE_RECEIVED").get(null);
    Object session = make(MINA + "core.session.DummySession");
    return make(MINA + "core.filterchain.IoFilterEvent", filter, type, session, "message");
  }

  /** Calls the constructor that takes these arguments. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T make(String className, Object... arguments) throws Exception {
    for (Constructor<?> constructor : Class.forName(className).getDeclaredConstructors()) {
      try {
        constructor.setAccessible(true);
        return (T) constructor.newInstance(arguments);
      } catch (IllegalArgumentException takesOthers) {
        // The next one may fit.
      }
    }
    throw new NoSuchMethodException(className);
  }
}
