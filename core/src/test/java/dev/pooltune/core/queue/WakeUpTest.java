package dev.pooltune.core.queue;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No element waits while a consumer sleeps, and no producer while there is room: either hangs. */
@Timeout(120)
class WakeUpTest {
  private static final int ROUNDS = 2_000;

  @RegisterExtension final Threads threads = new Threads();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void tasksThatNeedEveryWorkerMeet(int workers) throws Exception {
    TaskQueue<Runnable> queue = new TaskQueue<>(Integer.MAX_VALUE);
    for (int worker = 0; worker < workers; worker++) {
      threads.start(() -> work(queue));
    }
    Phaser barrier = new Phaser(workers + 1);
    for (int round = 0; round < ROUNDS; round++) {
      // Now and then a flood comes first, which makes woken workers nap and colliding ones sleep.
      for (int filler = round % 20 == 0 ? 5_000 : 0; filler > 0; filler--) {
        queue.put(() -> {});
      }
      for (int worker = 0; worker < workers; worker++) {
        queue.put(barrier::arriveAndAwaitAdvance);
      }
      barrier.awaitAdvanceInterruptibly(barrier.arrive());
    }
    assertThat(queue.departures()).isEqualTo(queue.arrivals());
  }

  private static Void work(TaskQueue<Runnable> queue) throws InterruptedException {
    while (true) {
      Runnable task = queue.pollEagerly();
      (task == null ? queue.take() : task).run();
    }
  }

  @Test
  void consumerThatTimesOutPassesItsWakeUpOn() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(1);
    TaskQueue<Integer> received = new TaskQueue<>(1);
    threads.start(
        () -> {
          while (true) {
            received.put(queue.take());
          }
        });
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      int element = round;
      int timeout = random.nextInt(100);
      Phaser start = new Phaser(2);
      Future<Integer> rival =
          threads.start(
              () -> {
                start.arrive();
                return queue.poll(timeout, MICROSECONDS);
              });
      start.arriveAndAwaitAdvance();
      Pause.spin(random.nextInt(150_000));
      queue.put(element);
      assertThat(rival.get() == null ? received.take() : rival.get()).isEqualTo(element);
    }
  }

  @Test
  void consumerThatIsInterruptedPassesItsWakeUpOn() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(1);
    for (int round = 0; round < 200; round++) {
      Future<Integer> older = threads.startBlocked(queue::take);
      threads.startBlocked(() -> queue.offer(queue.take()));
      threads.newest().interrupt();
      Pause.spin(round * 200L);
      queue.put(round);
      assertThat(older.get()).isEqualTo(round);
    }
  }

  @Test
  void producerThatIsInterruptedPassesItsWakeUpOn() throws Exception {
    for (int round = 0; round < 200; round++) {
      TaskQueue<Integer> queue = fullQueue();
      threads.startBlocked(() -> queue.offer(1, 1, DAYS) && queue.remove(1));
      Thread older = threads.newest();
      Future<Boolean> newer = threads.startBlocked(() -> queue.offer(2, 1, DAYS));
      older.interrupt();
      Pause.spin(round * 200L);
      queue.take();
      assertThat(newer.get()).isTrue();
    }
  }

  @Test
  void elementThatPrecedesAnInterruptIsTaken() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(1);
    for (int round = 0; round < 100; round++) {
      Future<Integer> consumer = threads.startBlocked(queue::take);
      queue.put(round);
      threads.newest().interrupt();
      assertThat(consumer.get()).isEqualTo(round);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1000})
  void everyElementArrivesOnceAndInOrder(int capacity) throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(capacity);
    int pairs = 4;
    int each = 5_000;
    List<Future<List<Integer>>> consumers = new ArrayList<>();
    for (int pair = 0; pair < pairs; pair++) {
      int first = pair * each;
      threads.start(
          () -> {
            for (int element = first; element < first + each; element++) {
              queue.put(element);
            }
            return null;
          });
      consumers.add(
          threads.start(
              () -> {
                List<Integer> taken = new ArrayList<>();
                while (taken.size() < each) {
                  taken.add(queue.take());
                }
                return taken;
              }));
    }
    List<Integer> all = new ArrayList<>();
    for (Future<List<Integer>> consumer : consumers) {
      assertThat(consumer.get().stream().filter(element -> element < each).toList()).isSorted();
      all.addAll(consumer.get());
    }
    assertThat(all.stream().distinct().count()).isEqualTo((long) pairs * each);
    assertThat(queue.largestLength()).isBetween(1, capacity);
  }

  static Stream<Consumer<TaskQueue<Integer>>> waysToMakeRoom() {
    return Stream.of(
        TaskQueue::poll,
        TaskQueue::pollEagerly,
        TaskQueue::clear,
        queue -> queue.remove(0),
        queue -> queue.removeIf(element -> element == 0),
        queue -> queue.drainTo(new ArrayList<>()),
        queue -> queue.setCapacity(2));
  }

  @ParameterizedTest
  @MethodSource("waysToMakeRoom")
  void roomWakesAProducer(Consumer<TaskQueue<Integer>> makeRoom) throws Exception {
    TaskQueue<Integer> queue = fullQueue();
    Future<Boolean> producer = threads.startBlocked(() -> queue.offer(1, 1, DAYS));
    makeRoom.accept(queue);
    assertThat(producer.get()).isTrue();
  }

  @Test
  void raisedCapacityAdmitsAllProducersInTheirOrder() throws Exception {
    TaskQueue<Integer> queue = fullQueue();
    List<Future<Boolean>> producers = new ArrayList<>();
    for (int element : List.of(1, 2, 3)) {
      producers.add(threads.startBlocked(() -> queue.offer(element, 1, DAYS)));
    }
    queue.setCapacity(4);
    for (Future<Boolean> producer : producers) {
      assertThat(producer.get()).isTrue();
    }
    assertThat(queue).containsExactly(0, 1, 2, 3);
  }

  @Test
  void loweredCapacityDropsNothingAndRefusesUntilDrained() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(10);
    queue.addAll(List.of(1, 2, 3));
    queue.setCapacity(2);
    assertThatIllegalArgumentException().isThrownBy(() -> queue.setCapacity(0));
    assertThat(queue.capacity()).isEqualTo(2);
    assertThat(queue.remainingCapacity()).isZero();
    assertThat(queue.take()).isEqualTo(1);
    assertThat(queue.offer(4, 1, MILLISECONDS)).isFalse();
    assertThat(queue.take()).isEqualTo(2);
    assertThat(queue.offer(4)).isTrue();
  }

  @Test
  void blockedDrainStopsNeitherProducersNorGaugesNorInterrupts() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(10);
    queue.add(1);
    CountDownLatch release = new CountDownLatch(1);
    @SuppressWarnings("serial")
    List<Integer> stuck =
        new ArrayList<>() {
          @Override
          public boolean add(Integer element) {
            awaitUninterruptibly(release);
            return true;
          }
        };
    Future<Integer> drain = threads.startBlocked(() -> queue.drainTo(stuck));
    Future<Integer> interrupted = threads.startBlocked(queue::take);
    Thread interruptedThread = threads.newest();
    Future<Integer> patient = threads.startBlocked(queue::take);

    queue.put(2);
    assertThat(queue.size()).isEqualTo(2);
    interruptedThread.interrupt();
    assertThatThrownBy(interrupted::get).hasCauseInstanceOf(InterruptedException.class);
    release.countDown();
    assertThat(drain.get()).isEqualTo(1);
    assertThat(patient.get()).isEqualTo(2);
  }

  @Test
  void stackOverflowLeavesTheQueueUsable() throws Exception {
    TaskQueue<Integer> queue = new TaskQueue<>(Integer.MAX_VALUE);
    for (int round = 0; round < 20; round++) {
      threads.start(() -> useAtEveryDepth(queue)).get();
      assertThat(queue.toArray()).hasSize(queue.size());
      queue.clear();
      Future<Integer> consumer = threads.startBlocked(queue::take);
      queue.put(round);
      assertThat(consumer.get()).isEqualTo(round);
    }
  }

  /** Overflows the stack, then tries again one frame higher until the calls fit. */
  @SuppressWarnings("InfiniteRecursion")
  private static Integer useAtEveryDepth(TaskQueue<Integer> queue) throws InterruptedException {
    try {
      return useAtEveryDepth(queue);
    } catch (StackOverflowError e) {
      queue.put(1);
      queue.put(2);
      queue.remove(2);
      queue.poll();
      queue.clear();
      return queue.poll(50, MICROSECONDS);
    }
  }

  private static TaskQueue<Integer> fullQueue() {
    TaskQueue<Integer> queue = new TaskQueue<>(1);
    queue.add(0);
    return queue;
  }
}
