package dev.pooltune.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import javax.management.Attribute;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;

@Timeout(120)
class TunableThreadPoolExecutorTest {
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final CountDownLatch gate = new CountDownLatch(1);
  private final List<ThreadPoolExecutor> pools = new ArrayList<>();

  @AfterEach
  void stopPools() throws InterruptedException {
    for (ThreadPoolExecutor pool : pools) {
      pool.shutdownNow();
      assertThat(pool.awaitTermination(1, MINUTES)).isTrue();
    }
  }

  @Test
  void growsToTheCoreSizeThenQueuesThenGrowsThenRejects() {
    ThreadPoolExecutor pool =
        build(named("order").corePoolSize(1).maximumPoolSize(2).queueCapacity(1));
    List<String> seen = new ArrayList<>();
    for (int task = 0; task < 3; task++) {
      pool.execute(this::block);
      seen.add(pool.getPoolSize() + "+" + pool.getQueue().size());
    }

    assertThat(seen).containsExactly("1+0", "1+1", "2+1");
    assertThatThrownBy(() -> pool.execute(this::block))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("Running, pool size = 2");
  }

  @Test
  void runsTasksOnOurEngineInThreadsNamedAfterThePool() throws Exception {
    ThreadPoolExecutor pool = build(named("mail"));

    assertThat(pool.submit(() -> Thread.currentThread().getName()).get()).isEqualTo("mail-1");
    assertThat(pool.submit(() -> new Throwable().getStackTrace()).get())
        .anyMatch(frame -> frame.getClassName().equals("dev.pooltune.core.engine.Worker"));
  }

  @Test
  void hasAnMBeanFromConstructionToTermination() throws Exception {
    ThreadPoolExecutor pool = build(named("lifetime"));
    assertThat(server.getAttribute(objectName("lifetime"), "Engine")).isEqualTo("pooltune");

    pool.execute(() -> {});
    pool.shutdown();

    assertThat(pool.awaitTermination(1, MINUTES)).isTrue();
    assertThat(server.isRegistered(objectName("lifetime"))).isFalse();
  }

  @Test
  void canDoWithoutAnMBeanAndStillKeepsTheSettersRules() throws Exception {
    ThreadPoolExecutor pool = build(named("unlisted").corePoolSize(2).jmx(false));
    pool.setMaximumPoolSize(5);

    assertThat(server.isRegistered(objectName("unlisted"))).isFalse();
    assertThat(pool.getMaximumPoolSize()).isEqualTo(5);
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(1));
  }

  @Test
  void aRaisedCoreSizeStartsWorkersOnTheBacklogAndOutlastsTheApplicationsSetter() throws Exception {
    ThreadPoolExecutor pool = build(named("backlog").corePoolSize(1));
    for (int task = 0; task < 10; task++) {
      pool.execute(this::block);
    }

    server.setAttribute(objectName("backlog"), new Attribute("CorePoolSize", 4));
    pool.setCorePoolSize(1);

    assertThat(pool.getCorePoolSize()).isEqualTo(4);
    await().until(() -> pool.getActiveCount() == 4 && pool.getQueue().size() == 6);
  }

  @Test
  void executeAppliesALoweredLimitToTheApplicationsOwnQueue() throws Exception {
    ThreadPoolExecutor pool =
        build(
            named("limited")
                .corePoolSize(1)
                .queue(new ArrayBlockingQueue<>(10))
                .rejectionPolicy("discard"));
    server.setAttribute(objectName("limited"), new Attribute("QueueCapacity", 3));
    for (int task = 0; task < 10; task++) {
      pool.execute(this::block);
    }

    assertThat(pool.getQueue()).hasSize(3);
    assertThat(server.getAttribute(objectName("limited"), "RejectedTaskCount")).isEqualTo(6L);
  }

  @Test
  void racingSubmittersNeitherPassALoweredLimitNorFindAnEmptyQueueFull() throws Exception {
    ThreadPoolExecutor pool =
        build(
            named("raced")
                .corePoolSize(1)
                .queue(new ArrayBlockingQueue<>(100))
                .rejectionPolicy("DiscardOldest"));
    server.setAttribute(objectName("raced"), new Attribute("QueueCapacity", 2));
    pool.execute(this::block);
    Callable<Integer> submitter =
        () -> {
          int longest = 0;
          for (int task = 0; task < 20_000; task++) {
            pool.execute(() -> {});
            longest = Math.max(longest, pool.getQueue().size());
          }
          return longest;
        };

    for (Future<Integer> longest :
        build(named("submitters").corePoolSize(8)).invokeAll(Collections.nCopies(8, submitter))) {
      assertThat(longest.get()).isEqualTo(2);
    }
  }

  @Test
  void anIdleWorkerKeepsNoTaskAlive() throws Exception {
    ThreadPoolExecutor pool = build(named("forgetful").corePoolSize(1));
    // The first task comes with the worker, and the second through the queue.
    for (int task = 0; task < 2; task++) {
      WeakReference<Object> result = new WeakReference<>(pool.submit(Object::new).get());

      await()
          .until(
              () -> {
                System.gc();
                return result.get() == null;
              });
    }
  }

  @Test
  void shutdownFinishesTheQueueAndInterruptsNoTask() throws Exception {
    ThreadPoolExecutor pool = build(named("orderly").corePoolSize(1));
    Future<Boolean> running = pool.submit(() -> gate.await(1, MINUTES));
    Future<String> queued = pool.submit(() -> "ran");

    pool.shutdown();
    assertThat(pool.isTerminating()).isTrue();
    gate.countDown();

    assertThat(running.get()).isTrue();
    assertThat(queued.get()).isEqualTo("ran");
  }

  @Test
  void shutdownNowInterruptsTheTaskAndReturnsTheQueue() throws Exception {
    ThreadPoolExecutor pool = build(named("abrupt").corePoolSize(1));
    Runnable queued = () -> {};
    pool.execute(this::block);
    pool.execute(queued);

    assertThat(pool.shutdownNow()).containsExactly(queued);
    assertThat(pool.awaitTermination(1, MINUTES)).isTrue();
  }

  @Test
  void aTaskThatThrowsEndsItsWorkerWhichIsReplaced() throws Exception {
    CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
    ThreadPoolExecutor pool =
        build(
            named("failing")
                .corePoolSize(1)
                .threadFactory(
                    worker -> {
                      Thread thread = new Thread(worker);
                      thread.setUncaughtExceptionHandler((dead, why) -> uncaught.complete(why));
                      return thread;
                    }));
    RuntimeException failure = new IllegalStateException();
    Runnable failing =
        () -> {
          throw failure;
        };

    pool.execute(failing);
    assertThat(uncaught.get()).isSameAs(failure);
    assertThatThrownBy(pool.submit(failing)::get).hasCause(failure);

    await().until(() -> pool.getCompletedTaskCount() == 2);
    assertThat(server.getAttribute(objectName("failing"), "FailedTaskCount")).isEqualTo(2L);
  }

  @Test
  void aSubclassGetsItsHooksCalledInOrder() throws Exception {
    List<String> calls = new CopyOnWriteArrayList<>();
    ThreadPoolExecutor pool =
        new TunableThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          protected void beforeExecute(Thread thread, Runnable task) {
            calls.add("before");
          }

          @Override
          protected void afterExecute(Runnable task, Throwable failure) {
            calls.add("after");
          }

          @Override
          protected void terminated() {
            calls.add("terminated");
          }
        };

    pool.execute(() -> calls.add("task"));
    pool.shutdown();

    assertThat(pool.awaitTermination(1, MINUTES)).isTrue();
    assertThat(calls).containsExactly("before", "task", "after", "terminated");
  }

  @Test
  void idleCoreThreadsMayTimeOut() {
    ThreadPoolExecutor pool =
        build(
            named("timing-out")
                .corePoolSize(3)
                .keepAlive(Duration.ofMillis(5))
                .allowCoreThreadTimeOut(true));

    assertThat(pool.prestartAllCoreThreads()).isGreaterThanOrEqualTo(3);
    assertThat(pool.getKeepAliveTime(MILLISECONDS)).isEqualTo(5);
    await().until(() -> pool.getPoolSize() == 0);
  }

  @Test
  void theBuilderNamesWhatIsWrong() {
    assertThatIllegalArgumentException()
        .isThrownBy(named("bad").corePoolSize(5).maximumPoolSize(2)::build)
        .withMessage("corePoolSize 5 is above maximumPoolSize 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> named("bad").rejectionPolicy("Retry"))
        .withMessageContainingAll("Retry", "CallerRuns");
    assertThatIllegalArgumentException()
        .isThrownBy(named("bad").queueCapacity(0).rejectionPolicy("DiscardOldest")::build)
        .withMessageContaining("recurse");
  }

  @Test
  void aSpringContextOwnsABuiltPool() throws Exception {
    ThreadPoolExecutor pool;
    try (var context = new AnnotationConfigApplicationContext(Beans.class)) {
      pool = context.getBean(ThreadPoolExecutor.class);
      assertThat(server.getAttribute(objectName("bean"), "QueueCapacity")).isEqualTo(500);
    }
    assertThat(pool.isShutdown()).isTrue();
  }

  static class Beans {
    @Bean
    ThreadPoolExecutor executor() {
      return named("bean").corePoolSize(2).queueCapacity(500).build();
    }
  }

  private static PoolBuilder named(String name) {
    return TunableThreadPoolExecutor.builder().name(name);
  }

  private ThreadPoolExecutor build(PoolBuilder builder) {
    ThreadPoolExecutor pool = builder.build();
    pools.add(pool);
    return pool;
  }

  private static ObjectName objectName(String name) throws Exception {
    return new ObjectName("pooltune:type=ThreadPool,name=" + name);
  }

  private void block() {
    try {
      gate.await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
