package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.FOR_EVER;
import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.diagnosis.SimulatedPool.View;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.stats.DeadTask;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jol.info.GraphLayout;

class PoolMonitorTest {
  @Test
  void everythingCanBeReadBeforeTheFirstTick() {
    Scenario scenario = new Scenario(2);
    PoolMonitor monitor = scenario.monitor;
    assertThat(monitor.diagnosis()).isEqualTo("OK");
    assertThat(monitor.healthy()).isTrue();
    assertThat(monitor.tasksPerSecond(scenario.reading())).isZero();
    assertThat(monitor.utilization(scenario.reading())).isZero();
    assertThat(monitor.oldestQueuedMillis(scenario.reading())).isZero();
    assertThat(monitor.longestRunningTaskMillis(scenario.reading())).isZero();
    assertThat(monitor.largestQueueLength(scenario.reading())).isZero();
    assertThat(monitor.suggestedPoolSize()).isEqualTo(Pool.UNKNOWN);
    assertThat(monitor.runningTasks(scenario.reading())).isEmpty();
    assertThat(TaskListing.queued(scenario.pool)).isEmpty();
  }

  @Test
  void whatCannotBeMeasuredIsNotZero() {
    Scenario scenario = new Scenario(2).steady(100, sleep(100));
    scenario.pool.view = View.GAUGES;
    scenario.run(10);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading())).isNaN();
    assertThat(scenario.monitor.oldestQueuedMillis(scenario.reading())).isNaN();
    assertThat(scenario.monitor.longestRunningTaskMillis(scenario.reading())).isNaN();
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(Pool.UNKNOWN);
    assertThat(scenario.monitor.runningTasks(scenario.reading()))
        .singleElement()
        .asString()
        .contains("not show");
    assertThat(TaskListing.queued(scenario.pool)).singleElement().asString().contains("not show");
  }

  @Test
  void ratesCoverTheLastMinuteAndAreNotFooledByALoadInStepWithTheTicks() {
    Scenario scenario = new Scenario(4).bursts(100, 1, sleep(20));
    scenario.run(90);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading()))
        .isCloseTo(100, withinPercentage(2));
    assertThat(scenario.monitor.utilization(scenario.reading()))
        .isCloseTo(0.5, withinPercentage(2));
    scenario.quiet().run(30);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading()))
        .isCloseTo(50, withinPercentage(5));
    scenario.run(32);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading())).isZero();
    assertThat(scenario.monitor.utilization(scenario.reading())).isZero();
    scenario.pool.submit(60, sleep(1));
    scenario.run(1);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading())).isEqualTo(1);
  }

  @Test
  void theSuggestedSizeFadesWhileAPoolRestsAndAnOverloadAfterwardsIsFound() {
    Scenario scenario = new Scenario(40).bursts(40, 1, sleep(150));
    scenario.run(70);
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(8);
    scenario.quiet().run(30);
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(4);
    assertThat(scenario.steady(600, sleep(150)).run(10)).startsWith("SATURATED");
    assertThat(scenario.monitor.suggestedPoolSize()).isGreaterThan(90);
    assertThat(scenario.quiet().run(20)).isEqualTo("OK");
    scenario.run(60);
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(Pool.UNKNOWN);
  }

  @Test
  void longTasksCountTowardUtilizationWhileTheyRun() {
    Scenario scenario = new Scenario(4);
    scenario.pool.submit(1, sleep(FOR_EVER));
    scenario.pool.submit(2, sleep(20_000));
    scenario.run(40);
    assertThat(scenario.monitor.utilization(scenario.reading()))
        .isCloseTo(0.5, withinPercentage(5));
  }

  @Test
  void workDoneBeforeAPoolWasFoundIsNoRate() {
    Scenario scenario = new Scenario(4);
    scenario.pool.view = View.COUNTS;
    scenario.pool.submit(4, sleep(1));
    scenario.pool.release();
    scenario.run(1);
    assertThat(scenario.monitor.tasksPerSecond(scenario.reading())).isZero();
  }

  @Test
  void agesKeepRisingInAWedgedPool() {
    Scenario scenario = new Scenario(1);
    scenario.pool.submit(3, sleep(FOR_EVER));
    scenario.run(301);
    Reading halfATickLater = new Reading(scenario.pool, scenario.pool.nowNanos() + 500_000_000);
    assertThat(scenario.monitor.longestRunningTaskMillis(halfATickLater)).isEqualTo(300_500);
    assertThat(scenario.monitor.oldestQueuedMillis(halfATickLater)).isEqualTo(300_500);
  }

  @ParameterizedTest
  @EnumSource(names = {"ENGINE", "COUNTS"})
  void theOldestWaitIsWorkedOutFromCounts(View view) {
    Scenario scenario = new Scenario(1).bursts(20, 1, sleep(100));
    scenario.pool.view = view;
    scenario.run(40);
    assertThat(scenario.monitor.oldestQueuedMillis(scenario.reading()))
        .isBetween(19_000.0, 20_200.0);
    int largest = scenario.pool.queueLength();
    scenario.quiet().run(200);
    assertThat(scenario.monitor.largestQueueLength(scenario.reading())).isEqualTo(largest);
  }

  @Test
  void tasksAreListed() {
    Scenario scenario = new Scenario(2);
    scenario.pool.submit(5, sleep(FOR_EVER));
    scenario.pool.submit(12_000, new Task("shop.Mail", 1, Doing.SLEEPING));
    assertThat(scenario.monitor.runningTasks(scenario.reading()))
        .hasSize(2)
        .allMatch(entry -> entry.contains("(TIMED_WAITING) has run shop.OrderTask for at least"))
        .allMatch(
            entry -> entry.endsWith("Orders.java:42)\n    at shop.OrderTask.run(Unknown Source)"));
    assertThat(TaskListing.queued(scenario.pool))
        .containsExactly("9997 shop.Mail", "3 shop.OrderTask", "2003 more, behind the first 10000");
  }

  @Test
  void queuedClassesThatPrintAlikeAreOneRow() {
    Scenario scenario = new Scenario(0);
    scenario.pool.submit(1, new Task("shop.Mail$$Lambda/0x01", 1, Doing.SLEEPING));
    scenario.pool.submit(2, new Task("shop.Mail$$Lambda/0x02", 1, Doing.SLEEPING));
    assertThat(TaskListing.queued(scenario.pool)).containsExactly("3 shop.Mail$$Lambda");
  }

  @Test
  void eachDeadTaskIsAFindingUntilThePoolIsShutDown() {
    Scenario scenario = new Scenario(1);
    long now = System.currentTimeMillis();
    scenario.pool.deadTasks.add(new DeadTask("shop.Old", "x", now - Duration.ofDays(2).toMillis()));
    scenario.pool.deadTasks.add(new DeadTask("shop.Sync", "Boom:\n\033[2Jtwo\u2028lines", now));
    scenario.pool.submit(1, sleep(1));
    assertThat(scenario.run(200))
        .startsWith("PERIODIC_TASK_DIED: shop.Sync has not repeated since 2")
        .contains("it threw Boom:", "two")
        .doesNotContain("\033", "\u2028")
        .hasLineCount(1);
    scenario.pool.deadTasks.add(new DeadTask("shop.Report", "x".repeat(100_000), now));
    assertThat(scenario.run(1)).hasLineCount(2).hasSizeLessThan(1_000);
    scenario.pool.runState = RunState.SHUTDOWN;
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).hasSize(4).endsWith("-PERIODIC_TASK_DIED");
  }

  @Test
  void closingEndsEachFindingOnce() {
    Scenario scenario = new Scenario(2).steady(100, sleep(100));
    scenario.run(9);
    scenario.monitor.close(scenario);
    scenario.monitor.close(scenario);
    assertThat(scenario.monitor.diagnosis()).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+SATURATED", "-SATURATED");
  }

  @Test
  void aLeakWhoseFiguresChangeIsStillOneFinding() {
    Scenario scenario = new Scenario(1);
    for (int pools : new int[] {30, 40}) {
      scenario.leak =
          new Finding(Finding.Code.LEAK, "", Phrase.LEAKED.of("X", pools, ""), Phrase.CURE_LEAK);
      assertThat(scenario.run(2)).startsWith("LEAK: X has made " + pools + " pools");
    }
    scenario.leak = null;
    assertThat(scenario.run(1)).isEqualTo("OK");
    assertThat(scenario.events).containsExactly("+LEAK", "-LEAK");
  }

  @Test
  void aPoolThatDoesNotAnswerIsStuckUntilItDoes() {
    Scenario scenario = new Scenario(1);
    scenario.monitor.tickUnanswered(Duration.ofSeconds(2).toNanos(), scenario);
    assertThat(scenario.monitor.healthy()).isTrue();
    scenario.monitor.tickUnanswered(Duration.ofSeconds(9).toNanos(), scenario);
    assertThat(scenario.monitor.diagnosis()).startsWith("STUCK").contains("not answered for 9 s");
    assertThat(scenario.run(1)).isEqualTo("OK");
  }

  @Test
  void memoryIsBoundedAndHoldsNothingOfTheHost() throws ReflectiveOperationException {
    Scenario unused = new Scenario(0);
    unused.run(3);
    assertThat(ownMemory(unused.monitor).totalSize()).isLessThan(300);

    Scenario busy = new Scenario(200).callers(400, sleep(500));
    assertThat(busy.run(130)).startsWith("SATURATED");
    GraphLayout layout = ownMemory(busy.monitor);
    assertThat(layout.totalSize()).isLessThan(20_000);
    assertThat(layout.getClasses()).doesNotContain(ScriptedThread.class, Task.class);

    Scenario rested = new Scenario(2).steady(100, sleep(100));
    rested.run(10);
    rested.quiet().run(200);
    assertThat(ownMemory(rested.monitor).totalSize()).isLessThan(400);
  }

  /** Cuts the references to what the monitor shares with others, and those that are weak. */
  private static GraphLayout ownMemory(PoolMonitor monitor) throws ReflectiveOperationException {
    for (String path :
        List.of(
            "neighbourhood",
            "name",
            "adviser.controls",
            "activity.neighbourhood",
            "activity.asNeighbour.name",
            "profiler.sampler",
            "profiler.candidates")) {
      Object owner = monitor;
      for (Iterator<String> names = List.of(path.split("\\.")).iterator(); owner != null; ) {
        Field field = owner.getClass().getDeclaredField(names.next());
        field.setAccessible(true);
        if (names.hasNext()) {
          owner = field.get(owner);
        } else {
          field.set(owner, null);
          owner = null;
        }
      }
    }
    return GraphLayout.parseInstance(monitor);
  }
}
