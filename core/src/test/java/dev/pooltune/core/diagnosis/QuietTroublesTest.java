package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Troubles that leave no backlog. */
class QuietTroublesTest {
  private static final Task HEARTBEAT = new Task("shop.Heartbeat", 1, Doing.SLEEPING);

  @ParameterizedTest
  @CsvSource({"300,100", "1200,1000", "4000,2000"})
  void anOverrunBesideAnIdleWorkerIsLate(int millis, int period) {
    Scenario scenario = new Scenario(2);
    scenario.pool.scheduleAtFixedRate(1, sleep(millis), period);
    assertThat(scenario.run(15))
        .startsWith("LATE: shop.OrderTask takes longer than its period")
        .doesNotContain("aise");
    scenario.run(60);
    assertThat(scenario.events).containsExactly("+LATE");
  }

  @Test
  void anOverrunThatHoldsUpOthersIsNamedAndTheyGetAThread() {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(1, sleep(2_500), 1_000);
    scenario.pool.scheduleAtFixedRate(1, HEARTBEAT, 500);
    assertThat(scenario.run(15))
        .startsWith("SATURATED: shop.OrderTask takes longer")
        .contains("raise CorePoolSize to 2");
  }

  @ParameterizedTest
  @ValueSource(ints = {5_000, 10_000})
  void aJobThatMakesAHeartbeatLateInEveryRound(int period) {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(1, sleep(4_000), period);
    scenario.pool.scheduleAtFixedRate(1, HEARTBEAT, 1_000);
    assertThat(scenario.run(14))
        .startsWith("LATE: shop.Heartbeat starts")
        .contains("shop.OrderTask holds the only worker", "raise CorePoolSize to 2");
    scenario.run(60);
    scenario.pool.resize(2);
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+LATE", "-LATE");
  }

  @Test
  void aRareJobThatDelaysAHeartbeatIsNoPattern() {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(1, sleep(10_000).wakingEvery(500), 120_000);
    scenario.pool.scheduleAtFixedRate(1, HEARTBEAT, 1_000);
    assertThat(scenario.troubles(300)).isEmpty();
  }

  @Test
  void aPoolInWhichMostTasksThrowIsFailing() {
    Scenario scenario = new Scenario(2).steady(20, sleep(1).failing());
    assertThat(scenario.run(6))
        .startsWith("FAILING: 100% of")
        .contains("OrderTask.run with Boom")
        .doesNotContain("\033");
    assertThat(scenario.steady(20, sleep(1)).run(10)).isEqualTo("OK");
  }

  @Test
  void cancelledTimersAreFoundInAnIdlePool() {
    Scenario scenario = new Scenario(1);
    scenario.pool.cancelled = 140_000;
    assertThat(scenario.run(100)).startsWith("WASTEFUL: about 140000").contains("purge()");
    scenario.pool.cancelled = 0;
    assertThat(scenario.run(1)).isEqualTo("OK");
  }

  @Test
  void anIdleWorkerThatSpinsIsFound() {
    Scenario scenario = new Scenario(1);
    scenario.pool.thread(0).doing = Doing.IDLE_BUT_SPINNING;
    assertThat(scenario.run(10)).startsWith("WASTEFUL: a worker that has no task keeps a CPU busy");
    scenario.pool.thread(0).doing = Doing.IDLE;
    assertThat(scenario.run(4)).isEqualTo("OK");
  }

  @Test
  void aDiscardingPolicyLeavesFuturesIncomplete() {
    Scenario scenario = new Scenario(1);
    scenario.pool.set(Setting.QUEUE_CAPACITY, 2);
    scenario.pool.set(Setting.REJECTION_POLICY, RejectionPolicy.DISCARD);
    scenario.pool.submit(10, sleep(10));
    assertThat(scenario.run(1)).startsWith("REJECTING").contains("futures will never complete");
  }
}
