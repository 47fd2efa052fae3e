package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pooltune.core.queue.TaskQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Waits in pools whose rejection handlers are the application's own. */
class RejectionsTest {
  private static final long MILLI = MILLISECONDS.toNanos(1);
  private static final int CAPACITY = 50;

  static Stream<SimulatedPool> boundedQueues() {
    return Stream.of(true, false)
        .flatMap(
            oneObject ->
                Stream.of(
                    new SimulatedPool(new TaskQueue<>(CAPACITY), oneObject),
                    new SimulatedPool(new ArrayBlockingQueue<>(CAPACITY), oneObject),
                    new SimulatedPool(new HostsOwnQueue(), oneObject)));
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void aHandlerThatWaitsForRoom(SimulatedPool pool) {
    pool.handler = task -> pool.put(task, 20 * MILLI);
    pool.submit(1_000, 0);

    assertThat(pool.waits.oldestMillis()).isCloseTo(CAPACITY * 20, withinPercentage(10));
    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void aHandlerThatWaitsForRoomAmongFastTasks(SimulatedPool pool) {
    pool.handler = task -> pool.put(task, 10_000);
    pool.submit(200_000, 0);

    pool.assertPercentileIsTrue(50);
    pool.assertPercentileIsTrue(99);
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void aHandlerThatSometimesReturnsBeforeTheWorkerHasCountedItsTake(SimulatedPool pool) {
    pool.handler = task -> pool.put(task, 20 * MILLI);
    for (int spell = 0; spell < 20; spell++) {
      pool.reportsLate = spell % 2 == 1;
      pool.submit(pool.reportsLate ? 60 : 200, 0);
    }

    assertThat(pool.tasksAccountedFor()).isCloseTo(2_600L - CAPACITY, withinPercentage(2));
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void tasksThatAHandlerDropsGiveNoSample(SimulatedPool pool) {
    pool.handler = task -> {};
    for (int burst = 0; burst < 5; burst++) {
      pool.submit(CAPACITY + 10, 1_000);
      pool.work(CAPACITY, 10 * MILLI);
      assertThat(pool.waits.probes.isEmpty()).isTrue();
    }

    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void anotherThreadsTaskEntersWhileTheHandlerRunsOne(SimulatedPool pool) {
    overloadBesideAnotherThread(pool, 2_000, 20 * MILLI);

    assertThat(pool.waits.oldestMillis()).isCloseTo(CAPACITY * 20, withinPercentage(10));
    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void anotherThreadsTaskEntersWhileTheHandlerRunsAFastOne(SimulatedPool pool) {
    overloadBesideAnotherThread(pool, 100_000, MILLI / 10);

    pool.assertPercentileIsTrue(50);
    pool.assertPercentileIsTrue(99);
  }

  private static void overloadBesideAnotherThread(SimulatedPool pool, int count, long runNanos) {
    pool.handler =
        task -> {
          pool.work(1, runNanos);
          pool.submit(1, 0);
        };
    pool.submit(count, 0);
  }

  @ParameterizedTest
  @MethodSource("boundedQueues")
  void aHandlerThatSubmitsAgainLeavesNoProbeBehind(SimulatedPool pool) {
    pool.handler =
        task -> {
          pool.work(1, 20 * MILLI);
          pool.execute(task);
        };
    pool.submit(1_000, 0);
    pool.work(CAPACITY, 20 * MILLI);

    assertThat(pool.waits.probes.isEmpty()).isTrue();
    pool.assertPercentilesAreTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aQueueThatRefusesEveryOfferSoThatThePoolGrowsFirst(boolean oneObject) {
    SimulatedPool pool = new SimulatedPool(new GrowFirstQueue(), oneObject);
    pool.handler = task -> pool.put(task, 0);
    pool.submit(50_000, 200);
    pool.work(50_000, MILLI / 10);

    pool.assertPercentilesAreTrue();
  }

  @Test
  void aSubmitterNeverRunsTheHostsOwnSizeOrPeek() {
    SimulatedPool pool = new SimulatedPool(new WatchedQueue(), true);
    pool.handler = task -> pool.put(task, 1_000);
    pool.submit(20_000, 100);

    assertThat(pool.percentile(100)).isPositive();
  }

  @Test
  void aHandlerThatKeepsDroppingTasksIsSampledOnceASecond() {
    SimulatedPool pool = new SimulatedPool(new HostsOwnQueue(), false);
    pool.handler = task -> {};
    pool.submit(100, MILLI);
    int probesMade = pool.waits.probes.appended();
    pool.submit(1_000, 3 * MILLI);

    // Each task is still sampled once, when it is offered.
    assertThat(pool.waits.probes.appended() - probesMade).isEqualTo(1_000 + 3);
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class HostsOwnQueue extends LinkedBlockingQueue<Runnable> {
    HostsOwnQueue() {
      super(CAPACITY);
    }
  }

  @SuppressWarnings("serial")
  private static final class GrowFirstQueue extends LinkedTransferQueue<Runnable> {
    @Override
    public boolean offer(Runnable task) {
      return tryTransfer(task);
    }
  }

  @SuppressWarnings("serial")
  private static final class WatchedQueue extends LinkedBlockingQueue<Runnable> {
    WatchedQueue() {
      super(CAPACITY);
    }

    @Override
    public int size() {
      throw new AssertionError("size()");
    }

    @Override
    public Runnable peek() {
      throw new AssertionError("peek()");
    }

    @Override
    public boolean isEmpty() {
      return super.size() == 0;
    }
  }
}
