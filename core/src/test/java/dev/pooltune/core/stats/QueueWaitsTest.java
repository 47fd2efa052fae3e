package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pooltune.core.queue.TaskQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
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

  static Stream<Simulation> fifoQueues() {
    return Stream.of(true, false)
        .flatMap(
            oneObject ->
                Stream.of(
                    new Simulation(new TaskQueue<>(200_000), oneObject),
                    new Simulation(new ArrayBlockingQueue<>(200_000), oneObject),
                    new Simulation(new LinkedTransferQueue<>(), oneObject)));
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aBatch(Simulation pool) {
    pool.submit(250, 1_000);
    pool.work(250, 10 * MILLI);

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aBatchThatArrivesTooFastToSampleWhole(Simulation pool) {
    pool.submit(100_000, 100);
    pool.work(100_000, MILLI / 5);

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void aStandingBacklog(Simulation pool) {
    pool.submit(500, 2 * MILLI);
    for (int round = 0; round < 10_000; round++) {
      pool.submit(1, MILLI);
      pool.work(1, MILLI);
    }

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void theOldestTaskOfAWedgedPoolKeepsAgeing(Simulation pool) {
    pool.submit(10, 0);
    pool.pass(SECONDS.toNanos(30));
    pool.submit(10, 0);

    assertThat(pool.waits.oldestMillis()).isEqualTo(30_000);
  }

  @ParameterizedTest
  @MethodSource("fifoQueues")
  void tasksThatWereClearedAwayGiveNoSample(Simulation pool) {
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
      Simulation pool = new Simulation(queue, false);
      pool.submit(1, 0);
      for (int number = 2; number <= 31; number++) {
        pool.submit(1, SECONDS.toNanos(1));
        queue.remove(new Task(number));
      }

      assertThat(pool.waits.oldestMillis()).isEqualTo(30_000);
    }
  }

  @Test
  void tasksThatBypassedThePoolStillAge() {
    Simulation pool = new Simulation(new ArrayBlockingQueue<>(1), false);
    pool.queue.add(new Task(0));
    pool.pass(SECONDS.toNanos(30));

    assertThat(pool.waits.oldestMillis()).isBetween(29_000.0, 30_000.0);
  }

  @Test
  void aFullQueueWhoseOldestTasksAreDiscarded() {
    Simulation pool = new Simulation(new ArrayBlockingQueue<>(100), false);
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
    Comparator<Runnable> newestFirst = Comparator.comparing(task -> -((Task) task).number);
    Simulation pool = new Simulation(new PriorityBlockingQueue<>(1, newestFirst), false);
    pool.submit(250, 1_000);
    pool.work(250, 10 * MILLI);
    pool.pass(SECONDS.toNanos(1));

    pool.assertPercentilesAreTrue();
  }

  @Test
  void aPriorityQueueThatShufflesABatch() {
    Comparator<Runnable> shuffled = Comparator.comparing(task -> ((Task) task).number * 7919 % 311);
    Simulation pool = new Simulation(new PriorityBlockingQueue<>(1, shuffled), false);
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
      Simulation pool = order.simulation(seed);
      pool.submit(size, 100);
      pool.work(size, runNanos);

      pool.assertPercentilesAreTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBatchThatLaterTasksMixWith(Order order) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation pool = order.simulation(seed);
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
      Simulation pool = order.simulation(seed);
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
    Simulation pool = new Simulation(new LinkedTransferQueue<>(), true);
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
    Simulation pool = Order.NEWEST_FIRST.simulation(1);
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
    Simulation pool = Order.NEWEST_FIRST.simulation(1);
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

  /** How a priority queue serves its tasks. */
  enum Order {
    OLDEST_FIRST,
    NEWEST_FIRST,
    THREE_RANKS,
    SHUFFLED;

    Simulation simulation(int seed) {
      Comparator<Runnable> order = Comparator.comparingLong(task -> rank(((Task) task).number));
      return new Simulation(new PriorityBlockingQueue<>(1, order), false, seed);
    }

    private long rank(int number) {
      return switch (this) {
        case OLDEST_FIRST -> number;
        case NEWEST_FIRST -> -number;
        case THREE_RANKS -> number % 3;
        case SHUFFLED -> number * 0x9E3779B97F4A7C15L;
      };
    }
  }

  private record Task(int number) implements Runnable {
    @Override
    public void run() {}
  }

  static final class Simulation extends SimulatedClock {
    private final BlockingQueue<Runnable> queue;
    private boolean oneObject;
    private final Timings timings = new Timings();
    private final SamplingRate runRate;
    private final Countdown untilTimed;
    private final QueueWaits waits;
    private final TaskMeter meter;
    private final Task first = new Task(0);
    private final IdentityHashMap<Runnable, Deque<Long>> queuedAt = new IdentityHashMap<>();
    private final List<Long> trueWaits = new ArrayList<>();
    private long lastTick;
    private int submitted;

    Simulation(BlockingQueue<Runnable> queue, boolean oneObject) {
      this(queue, oneObject, 7);
    }

    Simulation(BlockingQueue<Runnable> queue, boolean oneObject, int seed) {
      super(seed);
      this.queue = queue;
      this.oneObject = oneObject;
      this.runRate = new SamplingRate(2_000, this);
      this.untilTimed = new Countdown(runRate);
      this.waits = new QueueWaits(queue, QueueOrder.of(queue), timings, runRate, this);
      this.meter = new TaskMeter(new PoolStatistics(queue, new Futures()), waits, runRate, false);
    }

    void pass(long nanos) {
      long end = now + nanos;
      while (lastTick + SECONDS.toNanos(1) <= end) {
        lastTick += SECONDS.toNanos(1);
        now = lastTick;
        waits.tick(now);
      }
      now = end;
    }

    void submit(int count, long intervalNanos) {
      for (int index = 0; index < count; index++) {
        pass(intervalNanos);
        Runnable task = oneObject ? first : new Task(++submitted);
        Arrivals arrivals = waits.arrivals;
        Arrivals.Arrival arrival = arrivals.untilSampled().picks() ? arrivals.arriving(task) : null;
        queue.add(task);
        if (arrival != null) {
          arrivals.queued(arrival);
        }
        queuedAt.computeIfAbsent(task, unused -> new ArrayDeque<>(1)).add(now);
      }
    }

    void work(int count, long intervalNanos) {
      for (int index = 0; index < count; index++) {
        pass(intervalNanos);
        Runnable task = queue.remove();
        trueWaits.add(now - queuedAt.get(task).remove());
        meter.taken(task);
        if (untilTimed.picks()) {
          untilTimed.restart();
          runRate.sampled(now);
        }
      }
    }

    void discardOldest() {
      queuedAt.get(queue.remove()).remove();
    }

    double percentile(int percentile) {
      return timings.percentileMillis(percentile, now);
    }

    void assertPercentilesAreTrue() {
      IntStream.of(50, 99, 100).forEach(this::assertPercentileIsTrue);
    }

    void assertPercentileIsTrue(int percentile) {
      trueWaits.sort(null);
      double exact = trueWaits.get((trueWaits.size() - 1) * percentile / 100) / 1e6;
      assertThat(percentile(percentile))
          .as("P%d", percentile)
          .isCloseTo(exact, withinPercentage(10));
    }

    @Override
    public String toString() {
      return queue.getClass().getSimpleName() + (oneObject ? ", one object" : ", distinct tasks");
    }
  }
}
