package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HealthyPoolsTest {
  @ParameterizedTest
  @EnumSource(View.class)
  void idle(View view) {
    Scenario scenario = new Scenario(4);
    scenario.pool.view = view;
    assertStaysOk(scenario);
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void busyButKeepingUp(View view) {
    Scenario scenario = new Scenario(10).steady(70, sleep(100));
    scenario.pool.view = view;
    assertStaysOk(scenario);
  }

  /** With a period of one second, every tick falls into a burst. */
  @ParameterizedTest
  @CsvSource({"1,100", "2,300", "4,600", "20,3000"})
  void bursty(int periodSeconds, int size) {
    assertStaysOk(new Scenario(4).bursts(size, periodSeconds, sleep(20)));
  }

  @ParameterizedTest
  @CsvSource({
    "ENGINE,10,SLEEPING",
    "ENGINE,12000,SLEEPING",
    "ENGINE,20000,READING_SOCKET",
    "ENGINE,20000,AWAITING_PROCESS",
    "ENGINE,20000,AWAITING_PROCESS_ON_JDK_8",
    "ENGINE,50000,COMPUTING",
    "COUNTS,10,SLEEPING",
    "GAUGES,10,SLEEPING"
  })
  void oneBatch(View view, int millis, Doing doing) {
    Scenario scenario = new Scenario(4);
    scenario.pool.view = view;
    scenario.pool.submit(40_000, task(millis, doing));
    assertStaysOk(scenario);
  }

  @Test
  void oneBatchAfterAnother() {
    assertStaysOk(new Scenario(4).batches(130, sleep(100)));
  }

  @ParameterizedTest
  @EnumSource(
      names = {"AWAITING_MONITOR", "AWAITING_CONNECTION", "AWAITING_FUTURE"},
      mode = EnumSource.Mode.EXCLUDE)
  void workersThatLoopForEver(Doing doing) {
    Scenario scenario = new Scenario(4);
    scenario.pool.submit(4, task(FOR_EVER, doing));
    assertStaysOk(scenario);
  }

  @Test
  void anAcceptLoopBesideShortTasks() {
    Scenario scenario = new Scenario(4).steady(50, sleep(5));
    scenario.pool.submit(1, task(FOR_EVER, Doing.ACCEPTING));
    assertStaysOk(scenario);
  }

  @Test
  void aScheduledPoolWithAHeartbeat() {
    assertStaysOk(new Scenario(1).bursts(1, 70, sleep(1)));
  }

  @ParameterizedTest
  @EnumSource(names = {"ACCEPTING", "TAKING_FROM_QUEUE", "SLEEPING"})
  void aLoopThatStartsLate(Doing doing) {
    Scenario scenario = new Scenario(4).steady(50, sleep(5));
    scenario.run(20);
    scenario.pool.submit(1, task(FOR_EVER, doing));
    assertStaysOk(scenario);
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPUTING", "READING_SOCKET", "AWAITING_FUTURE", "AWAITING_CONNECTION"})
  void aRareLongJobThatMakesProgress(Doing doing) {
    Scenario scenario = new Scenario(4).steady(50, sleep(2));
    scenario.run(20);
    scenario.pool.submit(1, task(140_000, doing).wakingEvery(doing == Doing.COMPUTING ? 1 : 4_000));
    assertStaysOk(scenario);
    assertThat(scenario.jvm.pauses).as("stack reads").isZero();
  }

  @Test
  void aSubscriberThatHasBeenSeenToWakeUp() {
    Scenario scenario = new Scenario(4).steady(50, sleep(2));
    scenario.pool.submit(1, task(FOR_EVER, Doing.READING_SOCKET));
    scenario.run(27);
    scenario.pool.thread(0).wakeUps++;
    assertStaysOk(scenario);
  }

  @Test
  void aBatchThatWaitsOnAPoolThatWorks() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(10, sleep(5));
    scenario.pool.submit(5, task(FOR_EVER, Doing.AWAITING_FUTURE));
    Scenario inner = scenario.neighbour("inner", 2);
    inner.pool.submit(10_000, sleep(100));
    inner.pool.submitters = new long[] {scenario.pool.thread(0).getId()};
    assertStaysOk(scenario);
  }

  @Test
  void aJvmThatWasPaused() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(10, sleep(5));
    scenario.pool.submit(5, task(8_000, Doing.READING_SOCKET));
    scenario.run(4);
    scenario.pool.nowMillis += 600_000;
    assertStaysOk(scenario);
  }

  @Test
  void aCachedPoolThatWarmsUp() {
    Scenario scenario = new Scenario(0).every(20, 1, () -> sleep(6_000));
    scenario.pool.queueKind = QueueKind.HAND_OFF;
    scenario.pool.startsWorkersOnDemand = true;
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, Integer.MAX_VALUE);
    assertThat(scenario.troubles(30)).isEmpty();
  }

  @Test
  void aFewFailuresOrOneBurstOfThem() {
    Scenario scenario = new Scenario(4);
    scenario.pool.submit(200, sleep(1).failing());
    scenario.run(70);
    assertStaysOk(
        scenario.every(
            10, 1, () -> scenario.pool.nowMillis % 50 == 1 ? sleep(1).failing() : sleep(1)));
  }

  @Test
  void noStackIsReadForBurstsAndBatches() {
    Scenario scenario = new Scenario(4).bursts(600, 4, sleep(20));
    scenario.neighbour("batch", 2).pool.submit(10_000, sleep(100));
    assertStaysOk(scenario);
    assertThat(scenario.jvm.pauses).isZero();
  }

  private static void assertStaysOk(Scenario scenario) {
    assertThat(scenario.run(200)).isEqualTo("OK");
    assertThat(scenario.events).isEmpty();
  }
}
