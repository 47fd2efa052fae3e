package dev.pooltune.it.tuning;

import static dev.pooltune.it.tuning.Session.assertRefused;
import static dev.pooltune.it.tuning.Session.awaitValue;
import static dev.pooltune.it.tuning.Session.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Patience;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.Notification;
import javax.management.RuntimeMBeanException;
import org.junit.jupiter.api.Test;

class PoolMBeanIT extends SharedSession {
  @Test
  void everythingIsDescribedAndMadeOfJdkTypes() throws Exception {
    for (Bean bean : List.of(session.newPool("described", "fixed"), session.jmx().agent())) {
      MBeanInfo info = bean.server().getMBeanInfo(bean.name());
      for (MBeanAttributeInfo attribute : info.getAttributes()) {
        assertThat(attribute.getDescription()).endsWith(".");
        assertThat(bean.get(attribute.getName()).getClass().getName())
            .matches("(\\[L)?(java\\.lang|javax\\.management\\.openmbean)\\..*");
      }
      for (MBeanOperationInfo operation : info.getOperations()) {
        assertThat(operation.getDescription()).endsWith(".");
        assertThat(operation.getSignature()).noneMatch(it -> it.getName().matches("p\\d"));
      }
    }
  }

  @Test
  void showsWhatThePoolIsDoing() throws Exception {
    Bean pool = session.newPool("gauges", "array");
    assertThat(session.ask("submit gauges 9")).isEqualTo("6");
    session.ask("release gauges 1");
    awaitValue(pool, "CompletedTaskCount", 1L);
    awaitValue(pool, "QueueLength", 3);
    awaitValue(pool, "ActiveCount", 2);

    Map<String, Object> expected =
        Map.of(
            "RunState",
            "RUNNING",
            "RunStateCode",
            0,
            "PoolSize",
            2,
            "LargestPoolSize",
            2,
            "QueueCapacity",
            4,
            "RejectedTaskCount",
            3L,
            "PoolClass",
            "java.util.concurrent.ThreadPoolExecutor",
            "ThreadNamePattern",
            "gauges-*",
            "Engine",
            "pooltune",
            "Overrides",
            "none");
    for (Map.Entry<String, Object> attribute : expected.entrySet()) {
      assertThat(pool.get(attribute.getKey()))
          .as(attribute.getKey())
          .isEqualTo(attribute.getValue());
    }
    assertThat(pool.text("QueueType")).endsWith("ArrayBlockingQueue");
    assertThat(pool.text("CreationSite")).contains("ScriptedPool.withQueue(ScriptedPool.java:");
    assertThat(lines(pool, "runningTasks")).hasSize(2).allMatch(task -> task.contains("gauges-"));
    assertThat(lines(pool, "queuedTasks")).singleElement().asString().contains("3", "BlockingTask");
  }

  @Test
  void aChangeIsWhatTheApplicationsGettersReturn() throws Exception {
    Bean pool = session.newPool("getters", "customHandler");
    assertThat(pool.text("RejectionPolicy")).endsWith("ScriptedPool$OwnHandler");

    pool.set("CorePoolSize", 6);
    assertThat(session.ask("sizes getters")).isEqualTo("6..6");
    pool.set("MaximumPoolSize", 3);
    assertThat(session.ask("sizes getters")).isEqualTo("3..3");
    // JConsole sends an Integer for a long.
    pool.set("KeepAliveTimeMillis", 1500);
    pool.set("AllowCoreThreadTimeOut", true);
    pool.set("RejectionPolicy", "callerrunspolicy");
    assertThat(session.ask("others getters")).isEqualTo("[1500, true, CallerRunsPolicy]");
    assertThat(pool.get("RejectionPolicy")).isEqualTo("CallerRuns");

    assertThat(lines(pool, "reset")).hasSize(5).contains("corePoolSize: 3 -> 2");
    assertThat(session.ask("others getters")).isEqualTo("[60000, false, OwnHandler]");
  }

  @Test
  void growingStartsWorkersOnABacklogAndShrinkingInterruptsNoTask() throws Exception {
    Bean pool = session.newPool("backlog", "fixed");
    session.ask("submit backlog 10");

    assertThat(lines(pool, "resize", 6, 8))
        .containsExactly("corePoolSize: 2 -> 6", "maximumPoolSize: 2 -> 8");
    assertThat(pool.get("PoolSize")).isEqualTo(6);
    awaitValue(pool, "QueueLength", 4);
    pool.set("MaximumPoolSize", 1);
    assertThat(pool.get("PoolSize")).isEqualTo(6);

    session.ask("release backlog 10");
    awaitValue(pool, "CompletedTaskCount", 10L);
    awaitValue(pool, "PoolSize", 1);
    assertThat(session.ask("interrupted backlog")).isEqualTo("0");
  }

  @Test
  void anOperatorsValueOutlastsTheApplicationsSetters() throws Exception {
    Bean pool = session.newPool("layered", "fixed");
    lines(pool, "apply", "corePoolSize=8\nmaximumPoolSize=10");

    assertThat(session.ask("setCore layered 1")).isEqualTo("8..10");
    assertThat(session.ask("setMaximum layered 3")).isEqualTo("8..10");
    assertThat(session.ask("setMaximum layered 0")).isEqualTo("IllegalArgumentException");
    assertThat(pool.text("Overrides").lines())
        .containsExactly(
            "corePoolSize=8 (jmx; application: 1)", "maximumPoolSize=10 (jmx; application: 3)");

    lines(pool, "reset");
    assertThat(session.ask("sizes layered")).isEqualTo("1..3");
    assertThat(session.ask("setCore layered 5"))
        .isEqualTo(jdk.feature() == 8 ? "5..3" : "IllegalArgumentException");
  }

  @Test
  void aWorkerThatAChangeStartsIsLikeTheSubmitters() throws Exception {
    session.ask("new unnamed bare");
    session.ask("submit unnamed 4");
    Bean pool = session.jmx().pool("ScriptedPool.create");

    pool.set("CorePoolSize", 4);
    session.ask("release unnamed 4");
    awaitValue(pool, "CompletedTaskCount", 4L);

    assertThat(pool.get("LargestPoolSize")).isEqualTo(4);
    assertThat(session.ask("workersAreLikeTheSubmitter unnamed")).isEqualTo("true");
    assertThat(pool.get("ThreadNamePattern")).isEqualTo("Thread-*");
  }

  @Test
  void prestartsAndPurges() throws Exception {
    Bean pool = session.newPool("chores", "fixed");
    assertThat(pool.invoke("prestartCoreThreads")).isEqualTo(2);
    session.ask("submit chores 2");
    awaitValue(pool, "QueueLength", 0);
    session.ask("submitCancelled chores");
    assertThat(pool.get("QueueLength")).isEqualTo(1);

    pool.invoke("purge");
    assertThat(pool.get("QueueLength")).isEqualTo(0);
  }

  @Test
  void aBadValueGetsItsCauseAndChangesNothing() throws Exception {
    Bean fixed = session.newPool("refusing", "fixed");
    assertRefused(fixed, "CorePoolSize", -1, "from 0");
    assertRefused(fixed, "KeepAliveTimeMillis", -1L, "0 or more");
    assertRefused(fixed, "AllowCoreThreadTimeOut", true, "keepAliveTime is 0");
    assertRefused(fixed, "MaximumPoolSize", 10_001, "maxThreads");
    assertRefused(fixed, "RejectionPolicy", "Block", "Abort, CallerRuns");
    assertThatThrownBy(() -> fixed.invoke("resize", 5, 4))
        .isInstanceOf(RuntimeMBeanException.class)
        .hasMessageContaining("above maximumPoolSize");

    Bean cached = session.newPool("handOff", "cached");
    assertRefused(cached, "RejectionPolicy", "DiscardOldest", "SynchronousQueue");
    cached.set("CorePoolSize", 3);

    Bean scheduled = session.newPool("timer", "scheduled");
    scheduled.set("KeepAliveTimeMillis", 0L);
    assertRefused(scheduled, "CorePoolSize", 0, "spin");

    for (String kind : List.of("single", "singleScheduled")) {
      Bean single = session.newPool(kind, kind);
      assertRefused(single, "CorePoolSize", 2, "one task at a time");
      assertRefused(single, "RejectionPolicy", "CallerRuns", "one task at a time");
    }
  }

  @Test
  void anMBeanLivesExactlyAsLongAsItsPool() throws Exception {
    session.ask("new twin/a fixed");
    session.ask("new twin/b fixed");
    assertThat(session.jmx().poolNames())
        .contains("twin", "twin-2")
        .noneMatch(name -> name.contains("RMI") || name.contains("TCPTransport"));

    assertThat(session.ask("terminate twin/a")).isEqualTo("true");
    assertThat(session.jmx().poolNames()).contains("twin-2").doesNotContain("twin");

    session.ask("drop twin/b");
    Patience.await()
        .until(
            () ->
                session.ask("collect all") != null
                    && !session.jmx().poolNames().contains("twin-2"));
  }

  @Test
  void changesFindingsAndRunStatesAreAnnounced() throws Exception {
    Bean pool = session.newPool("news", "array");
    List<Notification> heard = Session.listen(pool);

    pool.set("KeepAliveTimeMillis", 5000L);
    session.ask("setMaximum news 3");
    assertThat(Stream.of(lines(pool, "changes")).map(line -> line.split(" ", 2)[1]))
        .containsExactly("jmx keepAliveTime: 60s -> 5s", "application maximumPoolSize: 2 -> 3");
    assertThat((long[]) pool.get("ChangeTimesMillis")).hasSize(2);
    session.ask("submit news 20");
    Patience.await()
        .until(() -> heard.stream().anyMatch(it -> "REJECTING".equals(it.getUserData())));
    assertThat(pool.get("Healthy")).isEqualTo(false);
    session.ask("shutdown news");
    Patience.await()
        .until(() -> heard.stream().anyMatch(it -> it.getMessage().endsWith("SHUTDOWN")));
    session.ask("terminate news");

    Patience.await()
        .untilAsserted(
            () ->
                assertThat(heard)
                    .filteredOn(it -> it.getType().equals("jmx.attribute.change"))
                    .extracting(Notification::getMessage)
                    .startsWith(
                        "keepAliveTime: 60s -> 5s (jmx)",
                        "maximumPoolSize: 2 -> 3 (application)",
                        "RunState: RUNNING -> SHUTDOWN")
                    .last()
                    .asString()
                    .endsWith("-> TERMINATED"));
  }

  @Test
  void theAgentListsEveryPoolInOneAttribute() throws Exception {
    Bean pool = session.newPool("row", "fixed");
    Bean agent = session.jmx().agent();
    List<String> listed =
        Stream.of(pool.server().getMBeanInfo(pool.name()).getAttributes())
            .map(MBeanFeatureInfo::getName)
            .toList();

    assertThat(agent.text("Version")).matches("\\d+\\.\\d+.*");
    assertThat((List<?>) agent.get("Pools"))
        .hasSize((Integer) agent.get("PoolCount"))
        .map(row -> (Map<?, ?>) row)
        .filteredOn(row -> row.get("objectName").equals(pool.name().toString()))
        .singleElement()
        .matches(row -> row.get("name").equals("row") && row.keySet().containsAll(listed));
  }
}
