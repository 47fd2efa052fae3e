package dev.pooltune.core.stats;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.pooltune.core.queue.TaskQueue;
import dev.pooltune.core.support.Headroom;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueueWaitsTest {
  private static final int LARGE = 200_000;

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  enum Kind {
    OURS(TaskQueue::new),
    ARRAY(ArrayBlockingQueue::new),
    OWN_SIZE(QueueWithItsOwnSize::new),
    TRANSFER(capacity -> new LinkedTransferQueue<>()),
    PRIORITY(capacity -> new PriorityBlockingQueue<>());

    private final IntFunction<BlockingQueue<Runnable>> queues;

    Kind(IntFunction<BlockingQueue<Runnable>> queues) {
      this.queues = queues;
    }

    SimulatedPool pool(int capacity) {
      return new SimulatedPool(queues.apply(capacity));
    }
  }

  /** A kind of queue, the time between tasks, and how many task objects there are (0: all new). */
  record Load(Kind kind, long gapNanos, int objects) {
    Supplier<Runnable> tasks(SimulatedPool pool) {
      List<SimulatedPool.Task> reused = Stream.generate(pool::newTask).limit(objects).toList();
      return () ->
          objects == 0 ? pool.newTask() : reused.get(Math.floorMod(pool.newTask().rank(), objects));
    }

    int tasksIn(double seconds) {
      return (int) (seconds * 1e9 / gapNanos);
    }
  }

  @Test
  @SuppressWarnings("LockOnNonEnclosingClassLiteral") // Holding the lock is the point.
  void aSubmitterWaitsForNoLockOfOurs() throws Exception {
    SimulatedPool pool = Kind.OURS.pool(1);
    Field marks = QueueWaits.class.getDeclaredField("marks");
    marks.setAccessible(true);
    synchronized (marks.get(pool.waits)) {
      synchronized (Headroom.class) {
        assertThat(supplyAsync(() -> pool.offer(pool.newTask()) && !pool.offer(pool.newTask())))
            .succeedsWithin(30, SECONDS)
            .isEqualTo(true);
      }
    }
    pool.drain(MILLISECONDS.toNanos(10));
    assertThat(pool.timings.totalCount()).isOne();
  }

  static Stream<Load> loads() {
    Stream.Builder<Load> loads = Stream.builder();
    for (Kind kind : Kind.values()) {
      for (long gap : List.of(MILLISECONDS.toNanos(2), MICROSECONDS.toNanos(20))) {
        for (int objects : kind == Kind.PRIORITY ? List.of(0) : List.of(0, 1, 100)) {
          loads.add(new Load(kind, gap, objects));
        }
      }
    }
    return loads.build();
  }

  static Stream<Load> bounded() {
    return loads().filter(load -> load.kind != Kind.TRANSFER && load.kind != Kind.PRIORITY);
  }

  static Stream<Arguments> removals() {
    return bounded()
        .filter(load -> load.objects == 0)
        .flatMap(load -> Stream.of(Arguments.of(load, true), Arguments.of(load, false)));
  }

  private static void assertRight(SimulatedPool pool) {
    for (int percentile : List.of(50, 99)) {
      double truth = pool.truePercentileMillis(percentile);
      assertThat(pool.percentileMillis(percentile))
          .as("P" + percentile)
          .isCloseTo(truth, within(Math.max(1, truth / 10)));
    }
  }

  @ParameterizedTest
  @MethodSource("loads")
  void aBacklogThatGrowsAndDrains(Load load) {
    SimulatedPool pool = load.kind.pool(LARGE);
    Supplier<Runnable> tasks = load.tasks(pool);
    for (int count = load.tasksIn(2); count > 0; count--) {
      pool.pass(load.gapNanos);
      pool.offer(tasks.get());
      if (count % 4 == 0) {
        pool.take();
      }
    }
    int largest = pool.queue.size();
    pool.drain(load.gapNanos);

    assertRight(pool);
    if (load.kind != Kind.OURS) {
      assertThat(pool.waits.largestLength()).isCloseTo(largest, withinPercentage(2));
    }
    assertThat(pool.waits.oldestMillis()).isZero();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("loads")
  void aStandingBacklog(Load load) {
    SimulatedPool pool = load.kind.pool(LARGE);
    Supplier<Runnable> tasks = load.tasks(pool);
    for (int count = 0; count < load.tasksIn(2); count++) {
      pool.pass(load.gapNanos);
      pool.offer(tasks.get());
      if (count >= load.tasksIn(0.2)) {
        pool.take();
      }
    }
    pool.drain(load.gapNanos);

    assertRight(pool);
  }

  @ParameterizedTest
  @MethodSource("bounded")
  void aHandlerThatWaitsForRoom(Load load) {
    SimulatedPool pool = load.kind.pool(load.tasksIn(0.1));
    Supplier<Runnable> tasks = load.tasks(pool);
    for (int count = 0; count < load.tasksIn(2); count++) {
      Runnable task = tasks.get();
      if (!pool.offer(task)) {
        long submitted = pool.clock.now;
        Mark mark = pool.waits.rejecting(task);
        pool.pass(load.gapNanos);
        pool.take();
        pool.enter(task, submitted);
        pool.waits.offered(mark, true);
      }
    }
    pool.drain(load.gapNanos);

    assertRight(pool);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("bounded")
  void aHandlerThatDropsTasks(Load load) {
    SimulatedPool pool = load.kind.pool(load.tasksIn(0.1));
    Supplier<Runnable> tasks = load.tasks(pool);
    dropTasks(load, pool, tasks);
    if (load.kind == Kind.OWN_SIZE && load.objects > 0) {
      // Here it takes a tick to learn what the handler does, and the places are wrong until then.
      pool.forgetWaits();
      dropTasks(load, pool, tasks);
    }

    assertRight(pool);
    assertThat(pool.waits.largestLength()).isLessThanOrEqualTo(load.tasksIn(0.1));
  }

  private static void dropTasks(Load load, SimulatedPool pool, Supplier<Runnable> tasks) {
    for (int count = 0; count < load.tasksIn(2); count++) {
      pool.pass(load.gapNanos);
      Runnable task = tasks.get();
      if (!pool.offer(task)) {
        pool.waits.offered(pool.waits.rejecting(task), true);
      }
      if (count % 2 == 0) {
        pool.take();
      }
    }
    pool.drain(load.gapNanos);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("removals")
  void everyOtherTaskIsRemoved(Load load, boolean atTheHead) {
    SimulatedPool pool = load.kind.pool(LARGE);
    for (int count = 0; count < load.tasksIn(1); count++) {
      pool.pass(load.gapNanos);
      Runnable task = pool.newTask();
      pool.offer(task);
      if (count >= load.tasksIn(0.02) && count % 2 == 0) {
        pool.take();
      } else if (count >= load.tasksIn(0.02)) {
        pool.remove(atTheHead ? pool.queue.element() : task);
      }
    }
    pool.drain(load.gapNanos);
    pool.pass(SECONDS.toNanos(2));

    assertRight(pool);
  }

  @ParameterizedTest
  @EnumSource
  void theOldestTaskOfAStuckPoolKeepsAgeingWhileOthersComeAndGo(Kind kind) {
    SimulatedPool pool = kind.pool(LARGE);
    pool.offer(new SimulatedPool.Task(Long.MIN_VALUE));
    for (int count = 0; count < 100; count++) {
      Runnable task = pool.newTask();
      pool.offer(task);
      pool.pass(MILLISECONDS.toNanos(100));
      pool.remove(task);
    }

    assertThat(pool.waits.oldestMillis()).isEqualTo(pool.clock.now / 1e6);
  }

  @ParameterizedTest
  @EnumSource
  void tasksThatBypassedThePoolStillAge(Kind kind) {
    SimulatedPool pool = kind.pool(LARGE);
    pool.queue.add(pool.newTask());
    for (int count = 0; count < 100; count++) {
      pool.pass(MILLISECONDS.toNanos(100));
    }

    assertThat(pool.waits.oldestMillis()).isCloseTo(pool.clock.now / 1e6 - 1_000, within(150.0));
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "ARRAY", "OWN_SIZE"})
  void discardedTasksDoNotAge(Kind kind) {
    SimulatedPool pool = kind.pool(10);
    for (int count = 0; count < 100; count++) {
      pool.pass(MILLISECONDS.toNanos(100));
      Runnable task = pool.newTask();
      while (!pool.offer(task)) {
        pool.remove(pool.queue.element());
      }
    }

    assertThat(pool.waits.oldestMillis()).isBetween(600.0, 1_200.0);
  }

  @Test
  void aTaskThatOthersKeepOvertakingKeepsAgeing() {
    SimulatedPool pool = Kind.PRIORITY.pool(LARGE);
    pool.offer(new SimulatedPool.Task(Long.MAX_VALUE));
    for (int count = 0; count < 100; count++) {
      pool.offer(pool.newTask());
      pool.pass(MILLISECONDS.toNanos(100));
      pool.take();
    }

    assertThat(pool.waits.oldestMillis()).isEqualTo(pool.clock.now / 1e6);
  }

  @ParameterizedTest
  @EnumSource
  void tasksThatWereClearedAwayGiveNoSampleAndAreNotKept(Kind kind) {
    SimulatedPool pool = kind.pool(LARGE);
    WeakReference<Runnable> task = offerUntracked(pool);
    pool.queue.clear();

    await()
        .until(
            () -> {
              System.gc();
              return task.get() == null;
            });
    pool.pass(SECONDS.toNanos(2));
    pool.offer(pool.newTask());
    pool.take();

    assertThat(pool.timings.totalCount()).isEqualTo(1);
    assertThat(pool.percentileMillis(100)).isZero();
  }

  private static WeakReference<Runnable> offerUntracked(SimulatedPool pool) {
    Runnable task = pool.newTask();
    pool.waits.offered(pool.waits.offering(task), pool.queue.offer(task));
    return new WeakReference<>(task);
  }

  @Test
  void aSubmitterNeverRunsTheHostsOwnSize() {
    QueueWithItsOwnSize queue = new QueueWithItsOwnSize(10);
    SimulatedPool pool = new SimulatedPool(queue);
    for (int count = 0; count < 20; count++) {
      Runnable task = pool.newTask();
      if (!pool.offer(task)) {
        pool.waits.offered(pool.waits.rejecting(task), true);
      }
    }

    assertThat(queue.sizeCalls).isZero();
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class QueueWithItsOwnSize extends LinkedBlockingQueue<Runnable> {
    int sizeCalls;

    QueueWithItsOwnSize(int capacity) {
      super(capacity);
    }

    @Override
    public int size() {
      sizeCalls++;
      return super.size();
    }
  }
}
