package dev.pooltune.it.diagnosis;

import static dev.pooltune.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pooltune.it.harness.ForkedJvm;
import dev.pooltune.it.harness.Jdk;
import dev.pooltune.it.harness.Jmx;
import dev.pooltune.it.harness.Jmx.Bean;
import dev.pooltune.it.harness.Launch;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** The pools' statistics against what their tasks measured themselves, on every kind of queue. */
class MeasurementsIT {
  private static final List<String> POOLS =
      List.of(
          "linked",
          "array",
          "deque",
          "transfer",
          "priority",
          "delay",
          "custom",
          "handoff",
          "scheduled");

  @Test
  void timingsCountsAndAgesAreRight() throws Exception {
    try (ForkedJvm jvm = Launch.on(Jdk.current()).agent().remoteJmx().start(MeasuredPools.class)) {
      jvm.awaitLine("ready");
      try (Jmx jmx = jvm.connect()) {
        assertThat(jmx.pool("linked").number("RunTimeMillisP50")).isNaN();
        assertThat(jmx.pool("linked").number("QueueWaitMillisMax")).isNaN();
        jvm.send("time");
        jvm.awaitLine("timed");
        for (String name : POOLS) {
          await().until(() -> jmx.pool(name).number("CompletedTaskCount") == MeasuredPools.TASKS);
        }
        assertTimingsAgree(jvm, jmx, POOLS.size() * 6);
        jvm.send("fail");
        for (String name : POOLS) {
          assertCounts(jmx.pool(name), name);
        }
        jvm.send("wedge");
        for (String name : POOLS) {
          assertWedged(jmx.pool(name), name);
        }
      }
    }
  }

  @Test
  void waitsAreRightWhenFewOfThemAreSampled() throws Exception {
    try (ForkedJvm jvm = Launch.on(Jdk.current()).agent().remoteJmx().start(FastPools.class)) {
      jvm.awaitLine("timed");
      try (Jmx jmx = jvm.connect()) {
        assertTimingsAgree(jvm, jmx, FastPools.POOLS * 2);
      }
    }
  }

  private static void assertTimingsAgree(ForkedJvm jvm, Jmx jmx, int count) throws Exception {
    List<String> lines = jvm.out().lines().filter(line -> line.contains("Millis")).toList();
    assertThat(lines).hasSize(count);
    SoftAssertions softly = new SoftAssertions();
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      double reported = jmx.pool(words[0]).number(words[1]);
      double measured = Double.parseDouble(words[2]);
      if (line.startsWith("handoff QueueWait")) {
        // These waits are thread starts, no longer than the noise between the two clocks' readings.
        softly.assertThat(reported).as(line).isBetween(0.0, measured * 1.1 + 1);
      } else {
        softly.assertThat(reported).as(line).isCloseTo(measured, withinPercentage(10));
      }
    }
    softly.assertAll();
  }

  private static void assertCounts(Bean pool, String name) throws Exception {
    long all = MeasuredPools.TASKS + MeasuredPools.FAILURES;
    await().untilAsserted(() -> assertThat(pool.get("CompletedTaskCount")).as(name).isEqualTo(all));
    assertThat(pool.number("FailedTaskCount")).as(name).isEqualTo(MeasuredPools.FAILURES);
    assertThat(pool.number("OldestQueuedMillis")).as(name).isZero();
    await().until(() -> pool.number("TasksPerSecond") > 0);
    assertThat(pool.number("Utilization")).as(name).isPositive().isLessThanOrEqualTo(1);
    if (!name.equals("handoff")) {
      assertThat(pool.number("LargestQueueLength"))
          .as(name)
          .isBetween(MeasuredPools.TASKS / 2.0, (double) MeasuredPools.TASKS);
    }
  }

  private static void assertWedged(Bean pool, String name) throws Exception {
    await().alias(name).until(() -> pool.number("LongestRunningTaskMillis") > 1_500);
    assertThat((String[]) pool.invoke("runningTasks"))
        .as(name)
        .hasSizeGreaterThanOrEqualTo(MeasuredPools.WORKERS)
        .allSatisfy(
            entry ->
                assertThat(entry)
                    .startsWith(name + "-")
                    .contains("has run " + MeasuredPools.class.getName() + "$Task", "Tasks.await"));
    if (!name.equals("handoff")) {
      await().alias(name).until(() -> pool.number("OldestQueuedMillis") > 1_500);
      assertThat((String[]) pool.invoke("queuedTasks"))
          .containsExactly("2 " + MeasuredPools.class.getName() + "$Task");
    }
  }
}
