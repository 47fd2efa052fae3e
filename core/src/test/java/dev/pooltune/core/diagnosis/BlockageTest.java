package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockageTest {
  @ParameterizedTest
  @EnumSource(Doing.class)
  void oneUntimedTaskFarLongerThanTheOthersIsStuck(Doing doing) {
    Scenario scenario = new Scenario(4).steady(50, sleep(10));
    scenario.run(3);
    scenario.pool.submit(1, task(FOR_EVER, doing));
    assertThat(scenario.run(9))
        .startsWith("STUCK: shop.OrderTask has run for 8 s")
        .containsPattern("on worker-\\d at shop.Orders.load\\(Orders.java:42\\)");
    assertThat(scenario.quiet().run(600)).startsWith("STUCK: shop.OrderTask has run for 10 min");
    scenario.pool.release();
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+STUCK", "-STUCK");
  }

  @Test
  void aLongTaskThatHasFinishedBeforeIsUsualEvenAfterAnIdleSpell() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(10, sleep(10));
    scenario.pool.submit(1, sleep(20_000));
    scenario.run(300);
    scenario.events.clear();
    scenario.pool.submit(1, sleep(20_000));
    scenario.run(30);
    assertThat(scenario.events).isEmpty();
    scenario.pool.submit(1, sleep(FOR_EVER));
    assertThat(scenario.run(65)).startsWith("STUCK");
  }

  @ParameterizedTest
  @EnumSource(names = {"AWAITING_FUTURE", "AWAITING_FUTURE_WITH_LIMIT"})
  void workersThatWaitForTheirOwnQueueAreStarved(Doing doing) {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(2, task(FOR_EVER, doing));
    scenario.pool.submit(2, sleep(1));
    assertThat(scenario.run(9))
        .startsWith("STARVED: the queue of 2 tasks has not moved for 8 s")
        .contains("worker-1 at shop.Orders.load");
    scenario.pool.release();
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+STARVED", "-STARVED");
  }

  @Test
  void readsThatNeverReturnStarveThePoolAfterHalfAMinute() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(4, task(FOR_EVER, Doing.READING_SOCKET));
    assertThat(scenario.run(29)).isEqualTo("OK");
    assertThat(scenario.run(3)).startsWith("STARVED");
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
  @ValueSource(ints = {5, 1_500})
  void aTaskThatHangsAfterManyOthersInThePoolsFirstSecondIsStuck(int othersMillis) {
    Scenario scenario = newFixedPool(200);
    scenario.pool.submit(40, sleep(othersMillis));
    scenario.pool.submit(1, sleep(FOR_EVER));
    assertThat(scenario.steady(10, sleep(5)).run(9)).startsWith("STUCK");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 19})
  void loopsThatStartAmongThePoolsFirstTasksAreNotStuck(int shortTasksBeforeEach) {
    Scenario scenario = newFixedPool(200);
    for (int loop = 0; loop < 8; loop++) {
      scenario.pool.submit(shortTasksBeforeEach, sleep(5));
      scenario.pool.submit(1, sleep(FOR_EVER));
    }
    assertThat(scenario.steady(10, sleep(5)).troubles(60)).isEmpty();
  }

  @Test
  void theOrderOfPrestartedWorkersSaysNothingAboutTheirTasks() {
    Scenario scenario = new Scenario(50);
    scenario.pool.submit(40, sleep(5));
    scenario.pool.submit(1, sleep(FOR_EVER));
    assertThat(scenario.troubles(20)).isEmpty();
    scenario.pool.set(Setting.CORE_POOL_SIZE, 60);
    assertThat(scenario.troubles(20)).isEmpty();
  }

  private static Scenario newFixedPool(int size) {
    Scenario scenario = new Scenario(0);
    scenario.pool.startsWorkersOnDemand = true;
    scenario.pool.set(Setting.CORE_POOL_SIZE, size);
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, size);
    return scenario;
  }
}
