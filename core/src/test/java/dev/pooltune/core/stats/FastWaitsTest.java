package dev.pooltune.core.stats;

import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.stats.SimulatedPool.Order;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Waits at rates where only a small share of the tasks is timed. */
class FastWaitsTest {
  private static final long SUBMIT_NANOS = 20;

  static Stream<Arguments> poolsAndRunNanos() {
    Stream<Named<IntFunction<SimulatedPool>>> plain =
        Stream.of(
            named("ours", seed -> new SimulatedPool(new TaskQueue<>(1 << 30), false, seed)),
            named("linked", seed -> new SimulatedPool(new LinkedBlockingQueue<>(), false, seed)),
            named("deque", seed -> new SimulatedPool(new LinkedBlockingDeque<>(), true, seed)));
    Stream<Named<IntFunction<SimulatedPool>>> others =
        Stream.of(
            named("transfer", seed -> new SimulatedPool(new LinkedTransferQueue<>(), false, seed)),
            named("one object", seed -> new SimulatedPool(new LinkedTransferQueue<>(), true, seed)),
            named("own size()", seed -> new SimulatedPool(new QueueWithItsOwnSize(), true, seed)),
            named("newest first", Order.NEWEST_FIRST::pool),
            named("shuffled", Order.SHUFFLED::pool));
    return Stream.concat(
        plain.flatMap(pool -> Stream.of(arguments(pool, 100), arguments(pool, 20_000))),
        others.flatMap(pool -> Stream.of(arguments(pool, 1_000), arguments(pool, 20_000))));
  }

  @ParameterizedTest
  @MethodSource("poolsAndRunNanos")
  void oneLongBatch(IntFunction<SimulatedPool> pools, long runNanos) {
    SimulatedPool pool = pools.apply(1);
    pool.submit(400_000, SUBMIT_NANOS);
    pool.work(400_000, runNanos);

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("poolsAndRunNanos")
  void longBatchesWithPausesBetween(IntFunction<SimulatedPool> pools, long runNanos) {
    assertBatches(pools.apply(2), 10_000, runNanos);
  }

  @ParameterizedTest
  @MethodSource("poolsAndRunNanos")
  void batchesThatAreShorterThanTheGapBetweenSamples(
      IntFunction<SimulatedPool> pools, long runNanos) {
    assertBatches(pools.apply(3), 100, runNanos);
  }

  @ParameterizedTest
  @MethodSource("poolsAndRunNanos")
  void manyWorkersAtOnce(IntFunction<SimulatedPool> pools, long runNanos) {
    SimulatedPool pool = pools.apply(4);
    pool.addWorkers(63);
    assertBatches(pool, 30_000, runNanos);
  }

  @ParameterizedTest
  @MethodSource("poolsAndRunNanos")
  void workersThatShareACpu(IntFunction<SimulatedPool> pools, long runNanos) {
    SimulatedPool pool = pools.apply(5);
    pool.addWorkers(7);
    pool.tasksPerTurn = 700;
    assertBatches(pool, 300_000, runNanos);
  }

  private static void assertBatches(SimulatedPool pool, int size, long runNanos) {
    for (int batch = 0; batch < 600_000 / size; batch++) {
      pool.submit(size, SUBMIT_NANOS);
      pool.work(size, runNanos);
      pool.pass(size * runNanos / 2);
    }

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("runNanos")
  void aStandingBacklogOfOneObjectInAQueueOfUnknownOrder(long runNanos) {
    SimulatedPool pool = new SimulatedPool(new LinkedTransferQueue<>(), true);
    pool.submit(200, SUBMIT_NANOS);
    for (int round = 0; round < 600_000; round++) {
      pool.submit(1, 0);
      pool.work(1, runNanos);
    }

    pool.assertPercentileIsTrue(50);
    pool.assertPercentileIsTrue(99);
  }

  static Stream<Long> runNanos() {
    return Stream.of(100L, 2_000L, 50_000L);
  }
}
