package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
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
  @EnumSource(Doing.class)
  void workersThatLoopForEver(Doing doing) {
    Scenario scenario = new Scenario(4);
    scenario.pool.submit(4, task(FOR_EVER, doing));
    assertStaysOk(scenario);
  }

  @Test
  void anAcceptLoopBesideShortTasks() {
    Scenario scenario = new Scenario(4).steady(50, sleep(5));
    scenario.pool.submit(1, task(FOR_EVER, Doing.READING_SOCKET));
    assertStaysOk(scenario);
  }

  @Test
  void aScheduledPoolWithAHeartbeat() {
    assertStaysOk(new Scenario(1).bursts(1, 70, sleep(1)));
  }

  private static void assertStaysOk(Scenario scenario) {
    assertThat(scenario.run(200)).isEqualTo("OK");
    assertThat(scenario.events).isEmpty();
  }
}
