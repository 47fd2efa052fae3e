package dev.pooltune.core.diagnosis;

import static dev.pooltune.core.diagnosis.Scenario.sleep;
import static dev.pooltune.core.diagnosis.Scenario.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pooltune.core.diagnosis.ScriptedThread.Doing;
import dev.pooltune.core.diagnosis.SimulatedPool.Resource;
import dev.pooltune.core.diagnosis.SimulatedPool.Task;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds a pool back, and whether the advice on it helps. No pool here has a healthy past. */
class BottleneckTest {
  private static Task behind(int places, Doing waiting, double crowding) {
    return task(100, Doing.READING_SOCKET).behind(new Resource(places, waiting, crowding));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "10 | AWAITING_CONNECTION | a HikariCP connection in Orders.load; the others are waiting for a socket read",
        "5 | AWAITING_PERMIT | a semaphore in Orders.load; the others are waiting for a socket read",
        "1 | AWAITING_MONITOR | holds it, and is waiting for a socket read in Orders.load"
      })
  void aLimitedResourceIsNamedAndGetsNoMoreThreads(int places, Doing waiting, String cause) {
    Scenario scenario = new Scenario(200).callers(700, behind(places, waiting, 0));
    assertThat(scenario.run(10)).startsWith("SATURATED: all 200 workers are busy").contains(cause);
    assertThat(scenario.monitor.bottleneck()).contains(cause).hasLineCount(1);
    assertThat(scenario.troubles(30)).allMatch(line -> line.contains("More threads cannot help"));
    assertThat(scenario.monitor.suggestedPoolSize()).isLessThanOrEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "1,1,AWAITING_MONITOR,0", "40,1,AWAITING_MONITOR,0", "2,10,AWAITING_CONNECTION,0",
    "200,10,AWAITING_CONNECTION,0", "3,7,AWAITING_PERMIT,0", "4,9,READING_SOCKET,0",
    "4,14,READING_SOCKET,0", "2,20,READING_SOCKET,0", "10,10,READING_SOCKET,0",
    "4,12,READING_SOCKET,0.02", "3,25,READING_SOCKET,0.05"
  })
  void followingTheSuggestionEndsNearTheBestSize(
      int start, int best, Doing waiting, double crowding) {
    Scenario scenario = new Scenario(start).callers(400, behind(best, waiting, crowding));
    int size = scenario.followSuggestions(150);
    assertThat((double) size).isBetween(best * 0.8, best * 1.5);
    assertThat(scenario.followSuggestions(60)).as("it holds still").isEqualTo(size);
    assertThat(scenario.throughput(10)).isGreaterThan(best * 10 * 0.75);
  }

  @Test
  void aJumpThatMadeThingsWorseIsRetriedInSmallSteps() {
    Task task = sleep(100).behind(new Resource(12, Doing.SLEEPING, 0.1));
    Scenario scenario = new Scenario(4).every(4, 1, () -> task);
    assertThat(scenario.followSuggestions(120)).isBetween(8, 18);
  }

  @Test
  void whereOnlyTryingCanTellTheStepIsBounded() {
    Scenario scenario = new Scenario(4).every(5, 1, () -> task(100, Doing.READING_SOCKET));
    assertThat(scenario.run(10)).contains("Try raising CorePoolSize to 8");
    scenario.pool.resize(8);
    assertThat(scenario.run(2)).contains("The size has just changed");
    assertThat(scenario.run(5))
        .contains("from 4 to 8, throughput followed (40 tasks a second before, 80 after)");
    scenario.followSuggestions(60);
    assertThat(scenario.monitor.diagnosis()).isEqualTo("OK");
  }

  @Test
  void aResizeThatBoughtNothingIsUndone() {
    Scenario scenario = new Scenario(10).callers(100, behind(10, Doing.READING_SOCKET, 0));
    scenario.run(10);
    scenario.pool.resize(20);
    assertThat(scenario.run(7))
        .contains("throughput did not follow", "Lower MaximumPoolSize to 10");
    assertThat(scenario.monitor.lastResize()).contains("from 10 to 20", "did not follow");
  }

  @Test
  void aResizeThatOnlyMovedTheQueueIntoTheWorkersIsUndoneToo() {
    Scenario scenario = new Scenario(20).callers(100, behind(10, Doing.AWAITING_CONNECTION, 0));
    scenario.run(10);
    scenario.pool.resize(150);
    assertThat(scenario.run(10))
        .startsWith("SATURATED: 100 workers are busy")
        .contains("HikariCP", "did not follow", "Lower MaximumPoolSize to 20");
  }

  @Test
  void aResizeThatCostThroughputIsUndone() {
    Scenario scenario = new Scenario(16).callers(100, task(100, Doing.READING_SOCKET));
    scenario.run(10);
    scenario.pool.resize(4);
    assertThat(scenario.run(8)).contains("throughput fell", "Raise CorePoolSize to 16 to go back");
  }

  @Test
  void aLimitThatWasTriedIsForgottenWhenConditionsChange() {
    Scenario scenario = new Scenario(10).callers(100, behind(10, Doing.READING_SOCKET, 0));
    assertThat(scenario.followSuggestions(40)).isEqualTo(10);
    assertThat(scenario.callers(100, task(400, Doing.READING_SOCKET)).followSuggestions(90))
        .isGreaterThanOrEqualTo(100);
  }

  @Test
  void aPoolThatWaitsOnASaturatedOneNamesIt() {
    Scenario outer = new Scenario(20).callers(60, task(500, Doing.AWAITING_FUTURE));
    Scenario inner = outer.neighbour("reports", 2).callers(20, sleep(50));
    inner.pool.submitters = new long[] {outer.pool.thread(3).getId()};
    assertThat(outer.run(10))
        .contains(
            "a future of the pool reports in Orders.load",
            "More threads cannot help",
            "fix reports first");
    assertThat(outer.monitor.waitsOn()).isEqualTo("reports");
    assertThat(inner.monitor.diagnosis()).contains("Raise CorePoolSize");
  }

  @Test
  void aPoolThatMerelyGetsTasksFromTheWorkersIsNotBlamed() {
    Scenario outer = new Scenario(20).callers(60, task(500, Doing.AWAITING_FUTURE));
    Scenario audit = outer.neighbour("audit", 2).steady(40, sleep(10));
    audit.pool.submitters = new long[] {outer.pool.thread(3).getId()};
    assertThat(outer.run(10)).contains("Try raising").doesNotContain("audit");
  }

  @Test
  void sharesAreThoseOfTheTime() {
    Random random = new Random(3);
    Task render = new Task("shop.Render", 300, Doing.READING_SOCKET);
    Task mail = new Task("shop.Mail", 100, Doing.SLEEPING);
    Scenario scenario = new Scenario(8).steady(30, () -> random.nextBoolean() ? render : mail);
    scenario.run(3);
    assertThat(scenario.monitor.bottleneck()).isEqualTo("not sampled");
    scenario.monitor.askForProfile(scenario.reading());
    scenario.run(4);
    Map<String, Object> profile = scenario.monitor.askForProfile(scenario.reading()).data();
    for (String by : List.of("waits", "tasks")) {
      Map<?, ?> largest = (Map<?, ?>) ((List<?>) profile.get(by)).get(0);
      assertThat(largest.get("label"))
          .isIn("waiting for a socket read in Orders.load", "Render.run");
      assertThat((Double) largest.get("share")).isCloseTo(0.75, within(0.1));
    }
    assertThat(((String[]) profile.get("stacks"))[0])
        .matches("shop.Render.run;shop.Orders.load;java.net.SocketInputStream.socketRead0 \\d+");
    scenario.run(7);
    int pauses = scenario.jvm.pauses;
    scenario.run(5);
    assertThat(scenario.jvm.pauses).as("sampling has stopped").isEqualTo(pauses);
  }

  @Test
  void adviceToGrowOneThreadStatesItsCondition() {
    assertThat(new Scenario(1).steady(30, sleep(100)).run(10))
        .contains("If its tasks may run at the same time and out of order, raise CorePoolSize to");
  }

  @Test
  void aCachedPoolThatKeepsGrowingIsSaturated() {
    Scenario scenario = new Scenario(0).every(15, 1, () -> behind(1, Doing.READING_SOCKET, 0));
    scenario.pool.queueKind = QueueKind.HAND_OFF;
    scenario.pool.startsWorkersOnDemand = true;
    scenario.pool.set(Setting.MAXIMUM_POOL_SIZE, Integer.MAX_VALUE);
    assertThat(scenario.run(14))
        .startsWith("SATURATED: the pool has grown to 7")
        .contains("57 more each second", "a socket read")
        .doesNotContain("aise");
    assertThat(scenario.monitor.suggestedPoolSize()).isEqualTo(-1);
  }
}
