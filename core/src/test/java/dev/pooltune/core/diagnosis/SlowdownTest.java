package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlowdownTest {
  @ParameterizedTest
  @ValueSource(longs = {20_000, 20_300, 20_900})
  void aDatabaseThatHangsGetsNoMoreThreads(long hangsAtMillis) {
    Scenario scenario = new Scenario(4);
    scenario.every(25, 1, () -> sleep(scenario.pool.nowMillis > hangsAtMillis ? 60_000 : 40));
    assertBlamesRunTimes(scenario.troubles(42));
    assertThat(scenario.monitor.diagnosis()).containsPattern("from 40 ms to over 2[01] s");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(4);
    assertBlamesRunTimes(scenario.troubles(100));
  }

  @Test
  void aHangIsNotSummedOverWorkersThatCannotBeSeen() {
    Scenario scenario = new Scenario(4).steady(40, sleep(40));
    scenario.pool.view = View.COUNTS;
    scenario.run(60);
    assertThat(scenario.steady(40, sleep(FOR_EVER)).run(21)).containsPattern("to over 2[01] s");
  }

  @Test
  void aHangOfMostWorkersGetsNoMoreThreads() {
    Scenario scenario = new Scenario(4).steady(40, sleep(40));
    scenario.run(20);
    scenario.pool.submit(3, sleep(FOR_EVER));
    assertBlamesRunTimes(scenario.troubles(40));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 2, 8})
  void aGradualSlowdownGetsNoMoreThreads(double millisMoreEachSecond) {
    Scenario scenario = new Scenario(4).every(25, 1, () -> sleep(50));
    scenario.run(15);
    scenario.every(
        25,
        1,
        () -> sleep(50 + (long) ((scenario.pool.nowMillis / 1e3 - 15) * millisMoreEachSecond)));
    assertBlamesRunTimes(scenario.troubles((int) (140 / millisMoreEachSecond)));
    assertThat(scenario.monitor.diagnosis())
        .containsPattern(millisMoreEachSecond < 1 ? "from [5-7]\\d ms" : "from 5\\d ms");
  }

  @Test
  void aModerateSlowdownOfABusyPoolGetsNoMoreThreads() {
    Scenario scenario = new Scenario(4).every(25, 1, () -> sleep(80));
    scenario.run(20);
    assertBlamesRunTimes(scenario.every(25, 1, () -> sleep(140)).troubles(120));
    assertThat(scenario.monitor.diagnosis()).contains("from 80 ms to 140 ms");
  }

  @ParameterizedTest
  @CsvSource({"false,20,48", "false,200,48", "false,20,100", "true,60,60", "true,200,100"})
  void moreArrivalsWithNoisyRunTimesGetASize(boolean longTail, int healthySeconds, int perSecond) {
    for (int seed = 10; seed < 15; seed++) {
      Random random = new Random(seed);
      Supplier<Task> meanOf100Millis =
          longTail
              ? () -> sleep(random.nextInt(20) == 0 ? 1_620 : 20)
              : () -> sleep((long) (-100 * Math.log(1 - random.nextDouble())));
      Scenario scenario = new Scenario(4).steady(20, meanOf100Millis);
      scenario.run(healthySeconds);
      assertThat(scenario.steady(perSecond, meanOf100Millis).troubles(60))
          .isNotEmpty()
          .noneMatch(line -> line.contains("risen"));
      assertThat(scenario.monitor.suggestedPoolSize()).isGreaterThan(4);
    }
  }

  @Test
  void aRunTimeThatThePoolHasLivedWithBecomesUsual() {
    Scenario scenario = new Scenario(4).steady(20, sleep(10));
    scenario.run(30);
    scenario.steady(20, sleep(100)).run(180);
    assertThat(scenario.steady(80, sleep(100)).run(10)).contains("Raise CorePoolSize to");
  }

  /** As when callers cancel after a time limit: with more workers, fewer tasks are skipped. */
  @Test
  void aModerateRiseThatFollowsAResizeIsNoSlowdown() {
    Scenario scenario = new Scenario(2).every(50, 1, () -> sleep(120));
    scenario.run(15);
    scenario.pool.resize(3);
    assertThat(scenario.every(50, 1, () -> sleep(180)).run(10)).contains("Raise CorePoolSize to");
  }

  private static void assertBlamesRunTimes(List<String> diagnoses) {
    assertThat(diagnoses)
        .isNotEmpty()
        .allSatisfy(
            lines -> assertThat(lines).contains("Run times have risen").doesNotContain("Raise"));
  }
}
