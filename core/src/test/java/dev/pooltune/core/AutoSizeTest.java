package dev.pooltune.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Automatic sizing of real threads. */
class AutoSizeTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final PoolBuilder builder = TunableThreadPoolExecutor.builder().name("sized");
  private TunableThreadPoolExecutor pool;

  @AfterEach
  void stop() throws InterruptedException {
    if (pool != null) {
      pool.shutdownNow();
      assertThat(pool.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
    }
  }

  @Test
  void growsUnderABacklogAndGivesWayToTheOperator() throws JMException {
    pool = builder.corePoolSize(2).autoSize(2, 8).build();
    submit(20_000, () -> sleep(50));

    await().atMost(PATIENCE).until(() -> pool.getPoolSize() == 8);
    assertThat(server.getAttribute(bean(), "AutoSize")).isEqualTo("2..8");
    assertThat(changes()).anyMatch(line -> line.contains("autoSize corePoolSize: 2 -> "));

    server.setAttribute(bean(), new Attribute("CorePoolSize", 3));
    await().atMost(PATIENCE).until(() -> pool.getPoolSize() == 3);
    assertThat((String) server.getAttribute(bean(), "Overrides")).contains("paused");

    server.invoke(bean(), "reset", null, null);
    await().atMost(PATIENCE).until(() -> pool.getPoolSize() == 8);
    server.setAttribute(bean(), new Attribute("AutoSize", "off"));
    await().atMost(PATIENCE).until(() -> pool.getPoolSize() == 2);
  }

  @Test
  void freesAPoolThatIsStarvedByNestedTasks() throws Exception {
    pool = builder.corePoolSize(2).autoSize(2, 64).jmx(false).build();

    for (Future<?> outer : submit(20, () -> sleep(20) + pool.submit(() -> 1).get())) {
      assertThat(outer.get(2, TimeUnit.MINUTES)).isEqualTo(1);
    }
  }

  @Test
  @Tag("slow")
  void comesDownUnderABacklogBehindASemaphore() {
    Semaphore connections = new Semaphore(6, true);
    pool = builder.corePoolSize(60).autoSize(1, 100).build();
    submit(
        100_000,
        () -> {
          connections.acquire();
          try {
            return sleep(20);
          } finally {
            connections.release();
          }
        });

    await().atMost(PATIENCE).until(() -> pool.getPoolSize() <= 9);
    assertThat(pool.getQueue()).isNotEmpty();
  }

  @Test
  void theBuilderRefusesABadRange() {
    assertThatIllegalArgumentException().isThrownBy(() -> builder.autoSize(8, 4));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.autoSize(1, 1_000_000))
        .withMessageContaining("maxThreads");
  }

  private List<Future<Integer>> submit(int count, Callable<Integer> task) {
    List<Future<Integer>> futures = new ArrayList<>();
    while (futures.size() < count) {
      futures.add(pool.submit(task));
    }
    return futures;
  }

  private static int sleep(int millis) throws InterruptedException {
    Thread.sleep(millis);
    return 0;
  }

  private String[] changes() throws JMException {
    return (String[]) server.invoke(bean(), "changes", null, null);
  }

  private static ObjectName bean() throws JMException {
    return new ObjectName("pooltune:type=ThreadPool,name=sized");
  }
}
