package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockageTest {
  @ParameterizedTest
  @EnumSource(
      names = {
        "READING_SOCKET",
        "AWAITING_FUTURE",
        "AWAITING_MONITOR",
        "AWAITING_CONNECTION",
        "AWAITING_PERMIT"
      })
  void aTaskWithoutProgressIsStuck(Doing doing) {
    Scenario scenario = new Scenario(4).steady(50, sleep(10));
    scenario.run(3);
    scenario.pool.submit(1, task(FOR_EVER, doing));
    assertThat(scenario.troubles(30)).isEmpty();
    assertThat(scenario.run(5))
        .startsWith("STUCK: OrderTask.run has run for 34 s")
        .containsPattern("worker-\\d is waiting for .* at shop.Orders.load\\(Orders.java:42\\)");
    assertThat(scenario.quiet().run(600)).startsWith("STUCK: OrderTask.run has run for 11 min");
    scenario.pool.release();
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+STUCK", "-STUCK");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 40})
  void theOrderInWhichTasksBeganMakesNoDifference(int tasksBefore) {
    Scenario scenario = new Scenario(50);
    scenario.pool.submit(tasksBefore, sleep(5));
    scenario.pool.submit(1, task(FOR_EVER, Doing.READING_SOCKET));
    scenario.pool.submit(1, task(FOR_EVER, Doing.TAKING_FROM_QUEUE));
    assertThat(scenario.steady(10, sleep(5)).run(40))
        .contains("a socket read")
        .doesNotContain("other task");
  }

  @Test
  void anEndlessComputationIsStuckInTheEnd() {
    Scenario scenario = new Scenario(4).steady(50, sleep(10));
    scenario.pool.submit(1, task(FOR_EVER, Doing.COMPUTING));
    assertThat(scenario.run(310)).startsWith("STUCK: OrderTask.run has computed for 5.1 min");
  }

  @Test
  void aThreadThatSeemsToRunWithoutUsingTheCpuIsStuck() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(1, task(FOR_EVER, Doing.COMPUTING).wakingEvery(0));
    assertThat(scenario.run(35)).startsWith("STUCK").contains("a class to be initialized");
  }

  @Test
  void aDeadlockIsFoundAtOnceAlsoInANewPool() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(2, task(FOR_EVER, Doing.AWAITING_MONITOR));
    scenario.pool.thread(0).lockOwner = scenario.pool.thread(1);
    scenario.pool.thread(1).lockOwner = scenario.pool.thread(0);
    assertThat(scenario.run(8))
        .startsWith("STUCK")
        .contains("is deadlocked", "a lock (Stock)", "holds it", "same order");
  }

  @ParameterizedTest
  @EnumSource(names = {"READING_SOCKET", "AWAITING_FUTURE", "SLEEPING"})
  void aRepeatingTaskThatHangsOnItsFirstRunIsStuck(Doing doing) {
    Scenario scenario = new Scenario(2);
    scenario.pool.scheduleAtFixedRate(1, task(FOR_EVER, doing), 1_000);
    assertThat(scenario.run(35)).startsWith("STUCK");
  }

  @Test
  void aLongWaitThatHasEndedBeforeIsUsualEvenAfterAnIdleSpell() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(10, sleep(10));
    scenario.pool.submit(1, task(60_000, Doing.READING_SOCKET));
    scenario.run(300);
    scenario.pool.submit(1, task(60_000, Doing.READING_SOCKET));
    assertThat(scenario.troubles(70)).isEmpty();
    scenario.pool.submit(1, task(FOR_EVER, Doing.READING_SOCKET));
    assertThat(scenario.run(190)).startsWith("STUCK");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1_000})
  void workersThatWaitForTheirOwnQueueAreStarved(int timeLimitMillis) {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(2, task(FOR_EVER, Doing.AWAITING_FUTURE).wakingEvery(timeLimitMillis));
    scenario.pool.submit(2, sleep(1));
    scenario.pool.submitters = new long[] {scenario.pool.thread(0).getId()};
    assertThat(scenario.run(9))
        .startsWith("STARVED: the queue of 2 tasks has not moved for 8 s")
        .contains("a future of this same pool in Orders.load", "Raise CorePoolSize to 4");
    scenario.pool.release();
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+STARVED", "-STARVED");
  }

  @Test
  void moreLoopsThanWorkersStarveThePool() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(3, task(FOR_EVER, Doing.TAKING_FROM_QUEUE).wakingEvery(100));
    assertThat(scenario.run(9))
        .startsWith("STARVED")
        .contains("Raise CorePoolSize to 3", "never end");
  }

  @Test
  void readsThatNeverReturnStarveThePoolAfterHalfAMinuteAndGetNoMoreThreads() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(4, task(FOR_EVER, Doing.READING_SOCKET));
    assertThat(scenario.run(29)).isEqualTo("OK");
    assertThat(scenario.run(3))
        .startsWith("STARVED")
        .contains("a socket read")
        .doesNotContain("aise");
  }

  @Test
  void aBacklogWithoutAnyWorkerIsStarved() {
    Scenario scenario = new Scenario(0);
    scenario.pool.submit(1, sleep(1));
    assertThat(scenario.run(9)).startsWith("STARVED").contains("has no worker");
  }

  @ParameterizedTest
  @EnumSource(names = {"AWAITING_FUTURE", "READING_SOCKET"})
  void aSlowButMovingDatabaseStarvesNobody(Doing doing) {
    Scenario scenario = new Scenario(2).steady(10, task(5_000, doing));
    scenario.run(120);
    assertThat(scenario.events).containsExactly("+SATURATED");
  }

  @ParameterizedTest
  @CsvSource({"100,400", "100,3000", "10,30000"})
  void stuckPoolsShareOneBudgetForStacks(int pools, int microsPerPause) {
    Scenario scenario = new Scenario(1);
    scenario.jvm.nanosPerPause = microsPerPause * 1_000L;
    List<Scenario> stuck = new ArrayList<>();
    for (int count = 0; count < pools; count++) {
      stuck.add(scenario.neighbour("stuck", 2));
      stuck.get(count).pool.submit(3, task(FOR_EVER, Doing.AWAITING_MONITOR));
    }
    for (int second = 0; second < 40; second++) {
      int before = scenario.jvm.pauses;
      scenario.run(1);
      assertThat(scenario.jvm.pauses - before).isLessThanOrEqualTo(10);
    }
    assertThat(scenario.jvm.pausedNanos()).isBetween(1L, 40 * 5_000_000L + microsPerPause * 1_000L);
    assertThat(stuck.stream().filter(each -> each.monitor.healthy()).count()).isZero();
  }
}
