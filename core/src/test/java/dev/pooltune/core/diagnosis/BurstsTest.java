package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BurstsTest {
  @ParameterizedTest
  @CsvSource({
    "2000,72,100",
    "2000,79,100",
    "1500,54,100",
    "3000,112,100",
    "1000,72,50",
    "500,36,50"
  })
  void burstsThatDrainBetweenTwoLooksAreHealthy(int periodMillis, int size, int millis) {
    for (int phase = 0; phase < 1_000; phase += 130) {
      Scenario scenario = new Scenario(4);
      scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, 16);
      scenario.every(periodMillis, size, () -> sleep(millis));
      scenario.pool.nowMillis += phase;
      assertThat(scenario.troubles(60)).as("phase %d", phase).isEmpty();
      assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(4);
    }
  }

  @Test
  void aPoolThatKeepsUpIsNotGivenMoreThreads() {
    Scenario scenario = new Scenario(4).bursts(56, 1, sleep(50));
    assertThat(scenario.troubles(60)).isEmpty();
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 10, 20})
  void anOverloadInBurstsIsFoundAtTheSecondAndItsAdviceHoldsStill(int periodSeconds) {
    Scenario scenario = new Scenario(2).bursts(20 * periodSeconds, periodSeconds, sleep(200));
    assertThat(scenario.troubles(periodSeconds + 1)).isEmpty();
    List<Integer> sizes = new ArrayList<>();
    for (int second = 0; second < 45; second++) {
      assertThat(scenario.run(1)).contains("10 more each second", "Raise CorePoolSize to");
      sizes.add(scenario.monitor.suggestedPoolSize());
    }
    assertThat(sizes).isSorted().allMatch(size -> size > 5 && size < 20);
    scenario.pool.resize(scenario.monitor.suggestedPoolSize());
    assertThat(scenario.troubles(60)).noneMatch(line -> line.contains("Raise"));
    assertThat(scenario.events).containsExactly("+SATURATED", "-SATURATED");
  }

  @Test
  void aFewTasksAddedToABatchAreNoOverload() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(1_000, sleep(200));
    scenario.run(10);
    scenario.pool.submit(20, sleep(200));
    assertThat(scenario.troubles(60)).isEmpty();
  }
}
