package dev.pooltune.core.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the same calls on both queues, and compares results, exceptions and what is left. */
class SameAsJdkQueueTest {
  private interface Call {
    Object on(BlockingQueue<Integer> queue) throws Exception;
  }

  private interface Action {
    void on(BlockingQueue<Integer> queue) throws Exception;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 100, 3000, Integer.MAX_VALUE})
  void inRandomHistories(int capacity) {
    Random random = new Random(capacity);
    TaskQueue<Integer> ours = new TaskQueue<>(capacity);
    BlockingQueue<Integer> jdk = new LinkedBlockingQueue<>(capacity);
    int largest = 0;
    for (int step = 0; step < 5_000; step++) {
      Call call = randomCall(random);
      assertThat(outcome(call, ours)).as("step %d", step).isEqualTo(outcome(call, jdk));
      largest = Math.max(largest, jdk.size());
      assertThat(ours.largestLength()).isEqualTo(largest);
      assertThat(ours.arrivals() - ours.departures()).isEqualTo(jdk.size());
    }
  }

  private static Call randomCall(Random random) {
    int value = random.nextInt(50);
    int many = random.nextInt(700);
    return switch (random.nextInt(14)) {
      case 0, 1 -> queue -> queue.addAll(new Random(many).ints(many, 0, 50).boxed().toList());
      case 2 -> queue -> queue.offer(value);
      case 3 -> queue -> queue.offer(value, 0, SECONDS);
      case 4 -> BlockingQueue::poll;
      case 5 -> queue -> queue.poll(0, SECONDS);
      case 6 -> BlockingQueue::peek;
      case 7 -> queue -> queue.remove(value);
      case 8 -> queue -> queue.contains(value);
      case 9 -> queue -> queue.removeIf(element -> element > value);
      case 10 -> queue -> drained(queue, new ArrayList<>(), many);
      case 11 -> queue -> iterateWhileChanging(queue, new Random(many));
      case 12 -> queue -> queue.parallelStream().toList();
      default -> value == 0 ? after(BlockingQueue::clear) : Object::toString;
    };
  }

  /** Removes through the iterator and around it, so that its place is polled, moved and dropped. */
  private static List<Object> iterateWhileChanging(BlockingQueue<Integer> queue, Random random) {
    List<Object> seen = new ArrayList<>();
    for (Iterator<Integer> iterator = queue.iterator(); iterator.hasNext(); ) {
      seen.add(iterator.next());
      switch (random.nextInt(400)) {
        case 0 -> queue.removeIf(element -> element % 8 != 0);
        case 1 -> queue.drainTo(seen, 300);
        case 2, 3, 4, 5 -> seen.add(queue.poll());
        default -> {}
      }
      if (random.nextInt(3) == 0) {
        iterator.remove();
      }
    }
    return seen;
  }

  @TestFactory
  Stream<DynamicTest> inCornerCases() {
    return cornerCases().entrySet().stream()
        .map(entry -> DynamicTest.dynamicTest(entry.getKey(), () -> compare(entry.getValue())));
  }

  private static void compare(Call call) {
    for (List<Integer> start : List.of(List.<Integer>of(), List.of(1, 2, 1, 3))) {
      BlockingQueue<Integer> ours = new TaskQueue<>(10);
      BlockingQueue<Integer> jdk = new LinkedBlockingQueue<>(10);
      ours.addAll(start);
      jdk.addAll(start);
      assertThat(outcome(call, ours)).isEqualTo(outcome(call, jdk));
    }
  }

  // The refusals are what is compared.
  @SuppressWarnings({"ModifyingCollectionWithItself", "CollectionToArraySafeParameter"})
  private static Map<String, Call> cornerCases() {
    return Map.ofEntries(
        corner("interrupted take", interrupted(BlockingQueue::take)),
        corner("interrupted timed poll", interrupted(queue -> queue.poll(0, SECONDS))),
        corner("interrupted poll", interrupted(BlockingQueue::poll)),
        corner("interrupted put", interrupted(after(queue -> queue.put(5)))),
        corner("interrupted timed offer", interrupted(queue -> queue.offer(5, 0, SECONDS))),
        corner("interrupted put of null", interrupted(after(queue -> queue.put(null)))),
        corner("interrupted poll without a unit", interrupted(queue -> queue.poll(1, null))),
        corner("most negative timeout", queue -> queue.poll(Long.MIN_VALUE, SECONDS)),
        corner("drain to null", queue -> queue.drainTo(null, 0)),
        corner("drain to itself", queue -> queue.drainTo(queue, 0)),
        corner("drain to a full target", queue -> queue.drainTo(new ArrayBlockingQueue<>(2))),
        corner("drain to a target that offers", queue -> drained(queue, offering(queue), 9)),
        corner("array of the wrong type", queue -> List.of(queue.toArray(new String[0]))),
        corner("equals that throws", queue -> queue.remove(equalTo(queue, same -> same.add(null)))),
        corner(
            "equals that reads and adds",
            queue -> queue.remove(equalTo(queue, same -> same.offer(same.toArray().length)))),
        corner("forEach that adds", after(queue -> queue.forEach(queue::add))),
        corner("iterator that adds", after(queue -> queue.iterator().forEachRemaining(queue::add))),
        corner("filter that throws", queue -> queue.removeIf(element -> 6 / (element - 3) < 0)),
        corner("removal of the second of two equals", after(SameAsJdkQueueTest::removeThird)),
        corner("late binding", SameAsJdkQueueTest::addAfterMakingSpliterator));
  }

  private static Map.Entry<String, Call> corner(String name, Call call) {
    return Map.entry(name, call);
  }

  private static void removeThird(BlockingQueue<Integer> queue) {
    Iterator<Integer> iterator = queue.iterator();
    for (int skipped = 0; skipped < 3; skipped++) {
      iterator.next();
    }
    iterator.remove();
  }

  private static List<Object> addAfterMakingSpliterator(BlockingQueue<Integer> queue) {
    Spliterator<Integer> spliterator = queue.spliterator();
    List<Object> seen = new ArrayList<>();
    Collections.addAll(seen, spliterator.characteristics(), spliterator.estimateSize());
    queue.add(9);
    spliterator.forEachRemaining(seen::add);
    queue.add(10);
    seen.add(spliterator.tryAdvance(seen::add));
    return seen;
  }

  private static List<Integer> drained(BlockingQueue<Integer> queue, List<Integer> to, int most) {
    to.add(queue.drainTo(to, most));
    return to;
  }

  @SuppressWarnings("serial")
  private static List<Integer> offering(BlockingQueue<Integer> queue) {
    return new ArrayList<>() {
      @Override
      public boolean add(Integer element) {
        return queue.offer(element) && super.add(queue.size());
      }
    };
  }

  /** An object that equals 2, and uses the queue each time that it is asked. */
  @SuppressWarnings({"EqualsHashCode", "overrides"})
  private static Object equalTo(BlockingQueue<Integer> queue, Action meanwhile) {
    return new Object() {
      @Override
      public boolean equals(Object other) {
        try {
          meanwhile.on(queue);
        } catch (Exception e) {
          throw new IllegalStateException(e);
        }
        return Integer.valueOf(2).equals(other);
      }
    };
  }

  private static Call after(Action action) {
    return queue -> {
      action.on(queue);
      return "done";
    };
  }

  private static Call interrupted(Call call) {
    return queue -> {
      Thread.currentThread().interrupt();
      return call.on(queue);
    };
  }

  private static List<Object> outcome(Call call, BlockingQueue<Integer> queue) {
    Object result;
    try {
      result = call.on(queue);
    } catch (Exception e) {
      result = e.getClass();
    }
    return List.of(
        String.valueOf(result),
        Thread.interrupted(),
        queue.remainingCapacity(),
        List.of(queue.toArray()));
  }
}
