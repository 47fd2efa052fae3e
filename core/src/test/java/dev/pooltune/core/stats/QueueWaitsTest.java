package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.stats.SimulatedPool.Order;
import dev.pooltune.core.stats.SimulatedPool.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays submitter and worker on a simulated clock, and compares with the true waits. */
class QueueWaitsTest {
  private static final long MILLI = MILLISECONDS.toNanos(1);
  private static final int SEEDS = 10;

  static Stream<SimulatedPool> fifoQueues() {
    return Stream.of(true, false)
        .flatMap(
            oneObject ->
                Stream.of(
                    new SimulatedPool(new TaskQueue<>(200_000), oneObject),
                    new SimulatedPool(new ArrayBlockingQueue<>(200_000), oneObject),
                    new SimulatedPool(new LinkedTransferQueue<>(), oneObject),
                    new SimulatedPool(new QueueWithItsOwnSize(), oneObject)));
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aBatch(SimulatedPool pool) {
    pool.submit(250, 1_000);
    pool.work(250, 10 * MILLI);

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aBatchThatArrivesTooFastToSampleWhole(SimulatedPool pool) {
    pool.submit(100_000, 100);
    pool.work(100_000, MILLI / 5);

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aStandingBacklog(SimulatedPool pool) {
    pool.submit(500, 2 * MILLI);
    for (int round = 0; round < 10_000; round++) {
      pool.submit(1, MILLI);
      pool.work(1, MILLI);
    }

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void theOldestTaskOfAWedgedPoolKeepsAgeing(SimulatedPool pool) {
    pool.submit(10, 0);
    pool.pass(SECONDS.toNanos(30));
    pool.submit(10, 0);

    assertThat(pool.waits.oldestMillis()).isEqualTo(30_000);
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void tasksThatWereClearedAwayGiveNoSample(SimulatedPool pool) {
    pool.submit(10, 0);
    while (!pool.queue.isEmpty()) {
      pool.discardOldest();
    }
    pool.pass(SECONDS.toNanos(10));
    assertThat(pool.waits.oldestMillis()).isZero();

    pool.submit(1, 0);
    pool.work(1, MILLI);

    assertThat(pool.percentile(100)).isEqualTo(1);
  }

  @Test
  void theHeadOfAWedgedPoolKeepsAgeingWhileTasksBehindItAreRemoved() {
    for (BlockingQueue<Runnable> queue :
        List.<BlockingQueue<Runnable>>of(new TaskQueue<>(9), new ArrayBlockingQueue<>(9))) {
      SimulatedPool pool = new SimulatedPool(queue, false);
      pool.submit(1, 0);
      for (int number = 2; number <= 601; number++) {
        pool.submit(1, 50 * MILLI);
        assertThat(queue.remove(new Task(number, pool.now))).isTrue();
      }

      assertThat(pool.waits.oldestMillis()).isEqualTo(30_000);
    }
  }

  @Test
  void tasksThatBypassedThePoolStillAge() {
    SimulatedPool pool = new SimulatedPool(new ArrayBlockingQueue<>(1), false);
    pool.queue.add(new Task(1, 0));
    pool.pass(SECONDS.toNanos(30));

    assertThat(pool.waits.oldestMillis()).isBetween(29_000.0, 30_000.0);
  }

  @Test
  void aSubmitterThatOthersOvertakeOnItsWayIntoTheQueue() {
    SimulatedPool pool = new SimulatedPool(new ArrayBlockingQueue<>(10), false);
    pool.beforeSampledOffer =
        () -> {
          pool.beforeSampledOffer = () -> {};
          for (int round = 0; round < 1_000; round++) {
            pool.submit(1, 0);
            pool.work(1, MILLI);
          }
        };
    pool.submit(1, 0);
    pool.work(1, MILLI);

    assertThat(pool.percentile(100)).isEqualTo(1_001);
  }

  @Test
  void aFullQueueWhoseOldestTasksAreDiscarded() {
    SimulatedPool pool = new SimulatedPool(new ArrayBlockingQueue<>(100), false);
    pool.submit(100, MILLI);
    for (int round = 0; round < 5_000; round++) {
      pool.discardOldest();
      pool.work(1, 0);
      pool.submit(2, MILLI);
    }

    pool.assertPercentilesAreTrue();
  }

  @Test
  void aPriorityQueueThatServesTheNewestFirst() {
    Comparator<Runnable> newestFirst = Comparator.comparing(task -> -((Task) task).number());
    SimulatedPool pool = new SimulatedPool(new PriorityBlockingQueue<>(1, newestFirst), false);
    pool.submit(250, 1_000);
    pool.work(250, 10 * MILLI);
    pool.pass(SECONDS.toNanos(1));

    pool.assertPercentilesAreTrue();
  }

  @Test
  void aPriorityQueueThatShufflesABatch() {
    Comparator<Runnable> shuffled =
        Comparator.comparing(task -> ((Task) task).number() * 7919 % 311);
    SimulatedPool pool = new SimulatedPool(new PriorityBlockingQueue<>(1, shuffled), false);
    pool.submit(300, 1_000);
    pool.work(300, 2 * MILLI);

    pool.assertPercentilesAreTrue();
  }

  static Stream<Arguments> largeBatchesInEachOrder() {
    return Stream.of(Order.values())
        .flatMap(
            order ->
                Stream.of(
                    arguments(order, 500, 10 * MILLI),
                    arguments(order, 3_000, MILLI),
                    arguments(order, 20_000, MILLI / 40)));
  }

  @ParameterizedTest
  @MethodSource("largeBatchesInEachOrder")
  void aBatchThatIsLargerThanItsProbes(Order order, int size, long runNanos) {
    for (int seed = 0; seed < SEEDS; seed++) {
      SimulatedPool pool = order.pool(seed);
      pool.submit(size, 100);
      pool.work(size, runNanos);

      pool.assertPercentilesAreTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBatchThatLaterTasksMixWith(Order order) {
    for (int seed = 0; seed < SEEDS; seed++) {
      SimulatedPool pool = order.pool(seed);
      pool.submit(3_000, 100);
      for (int round = 0; round < 1_000; round++) {
        pool.submit(1, 0);
        pool.work(4, MILLI);
      }

      pool.assertPercentilesAreTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void burstsThatArriveAtRandom(Order order) {
    for (int seed = 0; seed < SEEDS; seed++) {
      SimulatedPool pool = order.pool(seed);
      Random random = new Random(seed);
      for (int burst = 0; burst < 20; burst++) {
        pool.submit(random.nextInt(2_000), 100);
        pool.work(Math.min(pool.queue.size(), 1_200), MILLI);
      }
      pool.work(pool.queue.size(), MILLI);

      // The tail of this load is a few stragglers, which a sample may miss.
      pool.assertPercentileIsTrue(50);
    }
  }

  @Test
  void anObjectThatWasQueuedManyTimesLeavesNoProbeBehind() {
    SimulatedPool pool = new SimulatedPool(new LinkedTransferQueue<>(), true);
    pool.submit(50_000, 10);
    pool.oneObject = false;
    pool.submit(1_000, 10);
    for (int round = 0; round < 100_000; round++) {
      pool.work(1, 50);
      pool.submit(1, 50);
    }

    assertThat(pool.waits.probes.includes(pool.first)).isFalse();
  }

  @Test
  void anObjectThatStarvesTwiceOverKeepsAgeing() {
    SimulatedPool pool = Order.NEWEST_FIRST.pool(1);
    pool.oneObject = true;
    pool.submit(2, 0);
    pool.oneObject = false;
    for (int round = 0; round < 5_000; round++) {
      pool.submit(1, MILLI);
      pool.work(1, MILLI);
    }

    assertThat(pool.waits.oldestMillis()).isEqualTo(10_000);
  }

  @Test
  void tasksThatOvertakeARepeatedObjectAreStillTimed() {
    SimulatedPool pool = Order.NEWEST_FIRST.pool(1);
    pool.oneObject = true;
    pool.submit(100_000, 10);
    pool.work(20_000, 1_000);
    pool.oneObject = false;
    for (int round = 0; round < 2_000; round++) {
      pool.submit(20, 0);
      pool.work(20, 1_000);
    }

    assertThat(pool.waits.probes.current()).allMatch(probe -> probe.get() == pool.first);
    assertThat(pool.percentile(50)).isLessThan(0.03);
  }

  @Test
  void anObjectThatSubmitsItselfAgainOvertakesTheBacklog() {
    SimulatedPool pool = Order.OLDEST_FIRST.pool(1);
    pool.submit(3_000, 100);
    pool.oneObject = true;
    for (int round = 0; round < 100_000; round++) {
      pool.submit(1, 0);
      pool.work(1, MILLI / 10);
    }

    pool.assertPercentilesAreTrue();
  }

  @Test
  void anObjectThatFirstPilesUpWhenFewTasksAreSampled() {
    SimulatedPool pool = new SimulatedPool(new LinkedTransferQueue<>(), false);
    pool.submit(20_000, 100);
    pool.work(20_000, 100);
    pool.oneObject = true;
    for (int batch = 0; batch < 3_000; batch++) {
      pool.submit(100, 100);
      pool.work(100, 10_000);
    }

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aFloodLeavesNoWeightToTasksThatComeLater(SimulatedPool pool) {
    for (int batch = 0; batch < 4; batch++) {
      pool.submit(190_000, 10);
      pool.work(190_000, 50);
    }
    pool.pass(SECONDS.toNanos(70));
    pool.submit(200, 0);
    pool.work(200, 5 * MILLI);

    assertThat(pool.percentile(50)).isCloseTo(500, withinPercentage(10));
  }
}
