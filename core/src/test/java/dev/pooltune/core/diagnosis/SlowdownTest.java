package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlowdownTest {
  @ParameterizedTest
  @ValueSource(longs = {20_000, 20_300, 20_900})
  void aDatabaseThatHangsGetsNoMoreThreads(long hangsAtMillis) {
    Scenario scenario = new Scenario(4);
    scenario.every(
        25,
        1,
        () -> task(scenario.pool.nowMillis > hangsAtMillis ? FOR_EVER : 40, Doing.READING_SOCKET));
    assertThat(scenario.troubles(120))
        .isNotEmpty()
        .allMatch(lines -> lines.contains("a socket read") && !lines.contains("CorePoolSize"));
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(-1);
  }

  @ParameterizedTest
  @EnumSource(names = {"SLEEPING", "READING_SOCKET"})
  void aServiceThatMerelyGotSlowerGetsMoreThreadsStepByStep(Doing doing) {
    Scenario scenario = new Scenario(4).steady(100, task(20, doing));
    assertThat(scenario.run(30)).isEqualTo("OK");
    assertThat(scenario.steady(100, task(200, doing)).run(10))
        .contains("Run times have risen from 20 ms to 200 ms", "Try raising CorePoolSize to 8");
    assertThat(scenario.followSuggestions(90)).isBetween(21, 64);
    assertThat(scenario.monitor.diagnosis()).isEqualTo("OK");
  }

  @Test
  void aSlowdownIsSeenWithoutTimingsToo() {
    Scenario scenario = new Scenario(4).steady(100, sleep(20));
    scenario.pool.view = View.COUNTS;
    scenario.run(120);
    assertThat(scenario.steady(100, sleep(200)).run(10))
        .containsPattern("risen from [12]\\d ms to (19|20)\\d ms");
  }

  @ParameterizedTest
  @CsvSource({"false,20,48", "false,200,48", "false,20,100", "true,60,60", "true,200,100"})
  void moreArrivalsWithNoisyRunTimesGetASizeThatClearsThem(
      boolean longTail, int healthySeconds, int perSecond) {
    for (int seed = 10; seed < 25; seed++) {
      Random random = new Random(seed);
      Supplier<Task> meanOf100Millis =
          longTail
              ? () -> task(random.nextInt(20) == 0 ? 1_620 : 20, Doing.READING_SOCKET)
              : () -> task((long) (-100 * Math.log(1 - random.nextDouble())), Doing.READING_SOCKET);
      Scenario scenario = new Scenario(4).steady(20, meanOf100Millis);
      scenario.run(healthySeconds);
      assertThat(scenario.steady(perSecond, meanOf100Millis).troubles(60))
          .isNotEmpty()
          .noneMatch(line -> line.contains("risen"));
      assertThat(scenario.monitor.suggestedPoolSize()).isGreaterThan(4);
      scenario.followSuggestions(150);
      assertThat(scenario.pool.queueLength()).as("seed %d", seed).isLessThan(perSecond);
    }
  }

  @Test
  void aRunTimeThatThePoolHasLivedWithBecomesUsual() {
    Scenario scenario = new Scenario(4).steady(20, sleep(10));
    scenario.run(30);
    scenario.steady(20, sleep(100)).run(180);
    assertThat(scenario.steady(80, sleep(100)).run(10)).contains("Raise CorePoolSize to");
  }
}
