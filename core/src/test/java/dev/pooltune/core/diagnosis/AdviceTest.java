package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.SizeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest {
  @ParameterizedTest
  @CsvSource({"2,2,50,300,12", "4,4,45,200,20", "1,20,100,300,12"})
  void onceTheSuggestionIsAppliedNoMoreIsAskedFor(
      int workers, int maximum, int gapMillis, int millis, int seconds) {
    Scenario scenario = new Scenario(workers).every(gapMillis, 1, () -> sleep(millis));
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, maximum);
    scenario.run(seconds);
    int suggested = scenario.monitor.suggestedPoolSize();
    scenario.pool.resize(suggested);
    assertThat(scenario.run(1))
        .endsWith("There are enough workers now: let the backlog drain.")
        .doesNotContain("more each second");
    for (int second = 0; second < 20; second++) {
      assertThat(scenario.run(1)).doesNotContain("aise");
      assertThat(scenario.monitor.suggestedPoolSize()).isLessThanOrEqualTo(suggested);
      if (!scenario.monitor.healthy()) {
        assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(suggested);
      }
    }
    assertThat(scenario.monitor.healthy()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"16,800", "8,320"})
  void aBatchOnAPoolBelowItsMaximumIsOfferedThatMaximum(int maximum, int tasks) {
    Scenario scenario = new Scenario(4);
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, maximum);
    scenario.pool.submit(tasks, sleep(100));
    assertThat(scenario.run(7))
        .startsWith("MAX_UNREACHABLE")
        .endsWith("Raise CorePoolSize to " + maximum + ".");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(maximum);
  }

  @Test
  void workersThatLoopForEverAreNotCountedOnToDrainABacklog() {
    Scenario scenario = new Scenario(8).every(50, 1, () -> sleep(100));
    scenario.pool.submit(7, sleep(FOR_EVER));
    assertThat(scenario.run(10)).contains("Raise CorePoolSize to");
    scenario.pool.resize(scenario.monitor.suggestedPoolSize());
    assertThat(scenario.run(20)).isEqualTo("OK");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 8, 15, 40})
  void theSuggestionLetsFixedRateJobsCatchUp(int seconds) {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(10, sleep(300), 1_000);
    assertThat(scenario.run(seconds)).startsWith("SATURATED");
    assertThat(scenario.monitor.suggestedPoolSize()).isBetween(4, 10);
    scenario.pool.resize(scenario.monitor.suggestedPoolSize());
    assertThat(scenario.troubles(25)).noneMatch(line -> line.contains("aise"));
    assertThat(scenario.monitor.healthy()).isTrue();
  }

  @Test
  void aRepeatingTaskThatOverrunsItsPeriodGetsNoMoreThreads() {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(1, sleep(300), 100);
    assertThat(scenario.run(9))
        .startsWith(
            "SATURATED: shop.OrderTask takes longer than its period of 100 ms, so it starts")
        .contains("lengthen its period")
        .doesNotContain("aise");
    scenario.run(100);
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(1);
    assertThat(scenario.events).containsExactly("+SATURATED");
  }

  @Test
  void anOverrunEndsWhenItsTaskIsCancelledAndTheLastWorkerLeaves() {
    Scenario scenario = new Scenario(1);
    scenario.pool.scheduleAtFixedRate(1, sleep(300), 100);
    scenario.run(9);
    scenario.pool.fallIdle();
    scenario.run(6);
    assertThat(scenario.events).containsExactly("+SATURATED", "-SATURATED");
  }

  @Test
  void aRepeatingTaskThatCatchesUpAfterADelayIsHealthy() {
    Scenario scenario = new Scenario(1);
    scenario.pool.submit(1, sleep(4_000));
    scenario.pool.scheduleAtFixedRate(1, sleep(90), 100);
    assertThat(scenario.troubles(60)).isEmpty();
  }

  @Test
  void aPoolThatIsSizedAutomaticallyIsAdvisedOnlyOnItsBound() {
    Scenario sized = new Scenario(4).steady(200, Scenario.sleep(100));

    sized.monitor.sizedWithin((SizeRange) Setting.AUTO_SIZE.parse("2..64"));
    assertThat(sized.run(15)).contains("setting a size would pause it").doesNotContain("Raise");
    sized.monitor.sizedWithin((SizeRange) Setting.AUTO_SIZE.parse("2..4"));
    assertThat(sized.run(1)).contains("SATURATED", "upper bound of 4: try AutoSize=2..");
  }
}
