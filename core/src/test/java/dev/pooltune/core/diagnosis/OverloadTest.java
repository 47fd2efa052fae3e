package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OverloadTest {
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  @ParameterizedTest
  @EnumSource(View.class)
  void anOverloadIsFoundWithinTenSecondsAndClearsOnce(View view) {
    Scenario scenario = new Scenario(4).steady(100, sleep(100));
    scenario.pool.view = view;
    assertThat(scenario.run(9))
        .startsWith("SATURATED: all 4 workers are busy")
        .contains("Raise CorePoolSize");
    assertThat(scenario.monitor.healthy()).isFalse();
    scenario.run(30);
    scenario.pool.resize(100);
    assertThat(scenario.run(9)).isEqualTo("OK");
    assertThat(scenario.monitor.healthy()).isTrue();
    assertThat(scenario.events).containsExactly("+SATURATED", "-SATURATED");
  }

  @ParameterizedTest
  @CsvSource({"COMPUTING,true", "READING_SOCKET,false", "SLEEPING,false"})
  void aServerWithAnEmptyQueueIsOverloadedIfItsWorkersCrowdTheCpus(Doing doing, boolean crowded) {
    Scenario scenario = new Scenario(CPUS * 20).callers(CPUS * 10, Scenario.task(500, doing));
    scenario.pool.queueKind = QueueKind.THREADS_FIRST;
    String diagnosis = scenario.run(12);
    assertThat(diagnosis).matches(crowded ? "SATURATED: .*take turns.*cannot help.*" : "OK");
    scenario.run(60);
    assertThat(scenario.quiet().run(9)).isEqualTo("OK");
    assertThat(scenario.events)
        .isEqualTo(crowded ? List.of("+SATURATED", "-SATURATED") : List.of());
  }

  @ParameterizedTest
  @CsvSource({"ENGINE,200", "COUNTS,200", "GAUGES,200", "ENGINE,4000", "COUNTS,4000"})
  void aWebServerWithWaitingCallersIsToldToRaiseItsMaximum(View view, int millis) {
    Scenario scenario = new Scenario(10).callers(30, sleep(millis));
    scenario.pool.view = view;
    scenario.pool.queueKind = QueueKind.THREADS_FIRST;
    assertThat(scenario.run(9)).startsWith("SATURATED").contains("Raise MaximumPoolSize");
    scenario.run(60);
    assertThat(scenario.events).containsExactly("+SATURATED");
  }

  @ParameterizedTest
  @EnumSource(names = {"COUNTS", "GAUGES"})
  void aWedgedPoolWhoseWorkersCannotBeSeenIsSaturated(View view) {
    Scenario scenario = new Scenario(2);
    scenario.pool.view = view;
    scenario.pool.submit(10, sleep(FOR_EVER));
    assertThat(scenario.run(9)).startsWith("SATURATED");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(Pool.UNKNOWN);
  }

  @Test
  void aFullPoolWhoseQueueCannotBeSeenIsNotCalledOk() {
    Scenario scenario = new Scenario(4).steady(100, sleep(100));
    scenario.pool.view = View.COUNTS;
    scenario.pool.hidesQueue = true;
    assertThat(scenario.run(9)).startsWith("SATURATED: all 4 workers are busy, and the queue");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(Pool.UNKNOWN);
  }

  @Test
  void burstsThatNeverDrainAreAnOverload() {
    Scenario scenario = new Scenario(2).bursts(200, 4, sleep(100));
    assertThat(scenario.run(10)).startsWith("SATURATED");
    scenario.run(60);
    assertThat(scenario.events).containsExactly("+SATURATED");
  }

  @Test
  void anOverloadEndsWhenOnlyItsBacklogIsLeft() {
    Scenario scenario = new Scenario(2).steady(200, sleep(100));
    scenario.run(20);
    assertThat(scenario.quiet().run(10)).isEqualTo("OK");
    assertThat(scenario.pool.queueLength()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"2,100,100", "4,20,1000", "1,500,10", "8,6,3000", "16,400,50"})
  void theSuggestedSizeClearsABlockingBacklog(int workers, int perSecond, int millis) {
    Scenario scenario = new Scenario(workers).steady(perSecond, sleep(millis));
    scenario.run(10);
    int suggested = scenario.monitor.suggestedPoolSize();
    int inUseAtOnce = perSecond * millis / 1000;
    assertThat(suggested).isBetween(inUseAtOnce + 1, inUseAtOnce * 3);
    assertThat(scenario.monitor.diagnosis()).endsWith("aise CorePoolSize to " + suggested + ".");
    scenario.pool.resize(suggested);
    assertThat(scenario.run(25)).isEqualTo("OK");
    assertThat(scenario.pool.queueLength()).isLessThan(suggested);
  }

  @Test
  void readingSocketsIsNotTakenForComputing() {
    Scenario scenario = new Scenario(CPUS).steady(CPUS * 5, task(1000, Doing.READING_SOCKET));
    assertThat(scenario.followSuggestions(60)).isGreaterThan(CPUS * 4);
  }

  @Test
  void computingIsNeverGivenMoreThreadsThanCpus() {
    Scenario scenario = new Scenario(CPUS * 2).steady(CPUS * 10, task(1000, Doing.COMPUTING));
    assertThat(scenario.run(10)).contains("More threads cannot help").doesNotContain("Raise");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(CPUS);
  }

  @Test
  void moreArrivalsAreNotTakenForRisenRunTimes() {
    Scenario scenario = new Scenario(4).steady(100, sleep(20));
    scenario.run(30);
    assertThat(scenario.steady(600, sleep(20)).run(10)).contains("Raise CorePoolSize to");
  }

  @Test
  void aPoolThatCannotGrowSaysWhy() {
    Scenario scenario = new Scenario(1).steady(100, sleep(100));
    scenario.pool.whyFixed = "It is read-only.";
    assertThat(scenario.run(9)).contains("It is read-only.").doesNotContain("Raise");
  }

  @Test
  void aSingleThreadExecutorIsNotToldToGrow() {
    Scenario scenario = new Scenario(1, true).steady(100, sleep(100));
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, Integer.MAX_VALUE);
    assertThat(scenario.run(9)).contains("one task at a time").doesNotContain("CorePoolSize");
  }

  @Test
  void aMaximumBehindAnUnboundedQueueIsUnreachable() {
    Scenario scenario = new Scenario(2);
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, 50);
    scenario.pool.submit(1000, sleep(100));
    assertThat(scenario.run(9))
        .startsWith("MAX_UNREACHABLE: the pool stays at 2 threads of at most 50")
        .contains("Raise CorePoolSize");
    scenario.pool.resize(50);
    assertThat(scenario.run(5)).isEqualTo("OK");
  }

  @Test
  void aMaximumBehindABoundedQueueIsReachable() {
    Scenario scenario = new Scenario(2).steady(100, sleep(100));
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, 50);
    scenario.pool.set(Setting.QUEUE_CAPACITY, 10_000);
    scenario.run(20);
    assertThat(scenario.events).containsExactly("+SATURATED");
  }

  @Test
  void anUnlimitedMaximumIsUnreachableOnlyInAnOverload() {
    Scenario scenario = new Scenario(2);
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, Integer.MAX_VALUE);
    scenario.pool.submit(1000, sleep(100));
    assertThat(scenario.run(20)).isEqualTo("OK");
    assertThat(scenario.steady(100, sleep(100)).run(9)).contains("SATURATED", "MAX_UNREACHABLE");
  }

  @Test
  void rejectionsBeforeTheFirstTickAreFoundAndThenForgotten() {
    Scenario scenario = new Scenario(1);
    scenario.pool.set(Setting.QUEUE_CAPACITY, 2);
    scenario.pool.submit(10, sleep(10));
    assertThat(scenario.run(1))
        .startsWith("REJECTING: 7 tasks rejected in the last 8 s (policy Abort)")
        .contains("QueueCapacity");
    assertThat(scenario.run(8)).isEqualTo("OK");
  }

  @Test
  void aPoolThatIsShutDownIsNotToldToGrow() {
    Scenario scenario = new Scenario(1).steady(10, sleep(10));
    scenario.pool.runState = RunState.SHUTDOWN;
    assertThat(scenario.run(3)).contains("REJECTING", "shut down").doesNotContain("Raise");
  }
}
