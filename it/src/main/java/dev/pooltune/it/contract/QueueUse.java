package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An application that uses its {@link LinkedBlockingQueue} directly after giving it to a pool.
 * Under the agent that queue is adopted, and in the run to compare with it is the JDK's.
 */
public final class QueueUse {
  /** A queue that belongs to a pool with no workers, so that it can hold anything. */
  @SuppressWarnings("unchecked")
  static <E> BlockingQueue<E> pooled(int capacity) throws Exception {
    BlockingQueue<?> queue = new LinkedBlockingQueue<>(capacity);
    return (BlockingQueue<E>) PoolClass.PLAIN.create(1, 1, 1, HOURS, queue).getQueue();
  }

  static BlockingQueue<Integer> pooledWith(int capacity, int length) throws Exception {
    BlockingQueue<Integer> queue = pooled(capacity);
    IntStream.range(0, length).forEach(queue::add);
    return queue;
  }

  public void seededCallsOfEveryMethodAgree() throws Exception {
    for (int capacity : new int[] {1, 5, 100, Integer.MAX_VALUE}) {
      Random random = new Random(capacity);
      BlockingQueue<Integer> queue = pooled(capacity);
      for (int step = 0; step < 1000; step++) {
        List<Map.Entry<String, Callable<?>>> calls =
            new ArrayList<>(calls(queue, random.nextInt(12)).entrySet());
        Map.Entry<String, Callable<?>> call = calls.get(random.nextInt(calls.size()));
        show(call.getKey(), call.getValue());
        say("  " + queue + " " + queue.size() + " " + queue.remainingCapacity());
      }
    }
  }

  private static Map<String, Callable<?>> calls(BlockingQueue<Integer> queue, Integer value) {
    List<Integer> few = Arrays.asList(value, value + 1, value + 2, value + 3);
    List<Integer> seen = new ArrayList<>();
    Map<String, Callable<?>> calls = new LinkedHashMap<>();
    calls.put("add", () -> queue.add(value));
    calls.put("offer", () -> queue.offer(value));
    calls.put("timed offer", () -> queue.offer(value, value, NANOSECONDS));
    calls.put(
        "put", () -> queue.remainingCapacity() == 0 ? "full" : after(() -> queue.put(value), seen));
    calls.put("addAll", () -> queue.addAll(few));
    calls.put("addAll many", () -> queue.addAll(Collections.nCopies(value * 3, value)));
    calls.put("poll", queue::poll);
    calls.put("timed poll", () -> queue.poll(value, NANOSECONDS));
    calls.put("take", () -> queue.isEmpty() ? "empty" : queue.take());
    calls.put("remove head", queue::remove);
    calls.put("peek", queue::peek);
    calls.put("element", queue::element);
    calls.put("remove", () -> queue.remove(value));
    calls.put("contains", () -> queue.contains(value));
    calls.put("containsAll", () -> queue.containsAll(few));
    calls.put("removeAll", () -> queue.removeAll(few));
    calls.put("retainAll", () -> value < 3 && queue.retainAll(few));
    calls.put("removeIf", () -> queue.removeIf(value::equals));
    calls.put("clear", () -> value < 3 ? after(queue::clear, seen) : "kept");
    calls.put("drainTo", () -> value < 3 ? queue.drainTo(seen) + " " + seen : "kept");
    calls.put("drainTo at most", () -> queue.drainTo(seen, value - 2) + " " + seen);
    calls.put("toArray", () -> queue.toArray().getClass() + Arrays.toString(queue.toArray()));
    calls.put(
        "toArray into",
        () ->
            Arrays.toString(queue.toArray(Collections.nCopies(value, -1).toArray(new Integer[0]))));
    calls.put("forEach", () -> after(() -> queue.forEach(seen::add), seen));
    calls.put(
        "forEachRemaining", () -> after(() -> queue.iterator().forEachRemaining(seen::add), seen));
    calls.put("stream", () -> queue.stream().skip(value).collect(toList()));
    calls.put("parallelStream", () -> queue.parallelStream().collect(toList()));
    calls.put("iterator remove", () -> removeAt(queue.iterator(), value));
    return calls;
  }

  public void badArgumentsGetTheJdksExceptions() throws Exception {
    for (int length = 0; length <= 2; length++) {
      BlockingQueue<Integer> queue = pooledWith(2, length);
      show("add", () -> queue.add(null));
      show("offer", () -> queue.offer(null));
      showVoid("put", () -> queue.put(null));
      show("timed offer", () -> queue.offer(null, 1, SECONDS));
      show("offer without unit", () -> queue.offer(1, 1, null));
      show("poll without unit", () -> queue.poll(1, null));
      show("remove", () -> queue.remove(null));
      show("contains", () -> queue.contains(null));
      show("addAll", () -> queue.addAll(null));
      show("addAll itself", () -> queue.addAll(same(queue)));
      show("drainTo", () -> queue.drainTo(null));
      show("drainTo nothing", () -> queue.drainTo(null, 0));
      show("drainTo itself", () -> queue.drainTo(same(queue)));
      show("toArray", () -> queue.toArray((Integer[]) null));
      show("toArray of strings", () -> QueueUse.<Object>same(queue).toArray(new String[0]).length);
      show("removeIf", () -> queue.removeIf(null));
      show("removeAll", () -> queue.removeAll(null));
      show("retainAll", () -> queue.retainAll(null));
      showVoid("forEach", () -> queue.forEach(null));
      showVoid("forEachRemaining", () -> queue.iterator().forEachRemaining(null));
      show("tryAdvance", () -> queue.spliterator().tryAdvance(null));
      showVoid("remove before next", () -> queue.iterator().remove());
      show("retainAll itself", () -> queue.retainAll(same(queue)));
      show("removeAll itself", () -> queue.removeAll(same(queue)));
      say(queue);
    }
  }

  public void itIsStillAPlainLinkedBlockingQueue() throws Exception {
    BlockingQueue<Object> queue = pooled(3);
    say(queue.getClass());
    say(queue.hashCode() == System.identityHashCode(queue));
    queue.add(same(queue));
    say(queue);
    say(new LinkedBlockingQueue<>(pooledWith(5, 3)));
    Spliterator<Integer> spliterator = pooledWith(9, 7).spliterator();
    say(spliterator.characteristics() + " " + spliterator.estimateSize());
  }

  public void anInterruptedThreadIsRefusedEvenWhenItNeedNotWait() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(9, 4);
    for (Action call :
        Arrays.<Action>asList(
            () -> queue.put(1),
            queue::take,
            () -> say(queue.offer(1, 0, SECONDS)),
            () -> say(queue.poll(0, SECONDS)),
            () -> say(queue.offer(1)),
            () -> say(queue.poll()))) {
      Thread.currentThread().interrupt();
      showVoid("call", call);
      say(queue + " interrupted " + Thread.interrupted());
    }
  }

  public void aStrayPermitDoesNotCutATimedWaitShort() throws Exception {
    BlockingQueue<Integer> empty = pooled(1);
    BlockingQueue<Integer> full = pooledWith(1, 1);
    for (Callable<?> wait :
        Arrays.<Callable<?>>asList(
            () -> empty.poll(20, MILLISECONDS), () -> full.offer(1, 20, MILLISECONDS))) {
      LockSupport.unpark(Thread.currentThread());
      long start = System.nanoTime();
      say(wait.call() + " in full time " + (System.nanoTime() - start >= MILLISECONDS.toNanos(20)));
    }
    say(empty.poll(Long.MIN_VALUE, DAYS) + " " + full.offer(1, Long.MIN_VALUE, DAYS));
  }

  public void anInterruptEndsABlockedCallAndChangesNothing() throws Exception {
    BlockingQueue<Integer> empty = pooled(1);
    BlockingQueue<Integer> full = pooledWith(1, 1);
    for (Action call :
        Arrays.<Action>asList(empty::take, () -> full.put(1), () -> say(empty.poll(1, HOURS)))) {
      AtomicReference<Thread> thread = new AtomicReference<>();
      Future<String> outcome =
          Check.blockedIn(
              () -> {
                thread.set(Thread.currentThread());
                return Scenarios.outcome(call.asCall()) + " " + Thread.interrupted();
              });
      thread.get().interrupt();
      say(Check.result(outcome) + " " + empty + " " + full);
    }
  }

  public void everyWayOfMakingRoomWakesABlockedPut() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(1, 1);
    for (Action makeRoom :
        Arrays.<Action>asList(
            queue::take,
            queue::poll,
            queue::clear,
            () -> queue.remove(0),
            () -> queue.drainTo(new ArrayList<>()),
            () -> removeAt(queue.iterator(), 0))) {
      Future<Boolean> offered = Check.blockedIn(() -> queue.offer(0, 1, HOURS));
      makeRoom.run();
      say(Check.result(offered) + " " + queue);
    }
  }

  public void blockedPutsEnterInTheOrderInWhichTheyCame() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(1, 1);
    List<Future<Boolean>> offers = new ArrayList<>();
    for (int value : new int[] {1, 2, 3}) {
      offers.add(Check.blockedIn(() -> queue.offer(value, 1, HOURS)));
    }
    for (int i = 0; i <= offers.size(); i++) {
      say(queue.take());
    }
  }

  public void clearingWakesAsManyPutsAsFit() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(3, 3);
    List<Future<Boolean>> offers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      offers.add(Check.blockedIn(() -> queue.offer(7, 1, HOURS)));
    }
    queue.clear();
    for (Future<Boolean> offer : offers) {
      say(Check.result(offer));
    }
  }

  public void aDrainThatFailsKeepsWhatWasNotTaken() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(9, 5);
    BlockingQueue<Integer> small = new ArrayBlockingQueue<>(2);
    show("drainTo", () -> queue.drainTo(small));
    say(small + " " + queue + " " + queue.remainingCapacity());
  }

  public void aSearchAsksTheArgumentWhetherItIsEqual() throws Exception {
    BlockingQueue<Object> queue = pooled(9);
    Collections.addAll(queue, "a", "b", "b", "c");
    Object wantsB =
        new Object() {
          @Override
          public boolean equals(Object element) {
            say("asked about " + element);
            return "b".equals(element);
          }

          @Override
          public int hashCode() {
            throw new UnsupportedOperationException();
          }
        };
    say(queue.contains(wantsB) + " " + queue.remove(wantsB) + " " + queue);
  }

  public void anIteratorSurvivesChangesToTheQueue() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(99, 6);
    Iterator<Integer> iterator = queue.iterator();
    say(iterator.next());
    queue.poll();
    queue.poll();
    iterator.remove();
    queue.remove(3);
    queue.add(6);
    while (iterator.hasNext()) {
      say(iterator.next());
    }
    say(queue);
  }

  public void anIteratorRemovesItsOwnOccurrenceOfARepeatedElement() throws Exception {
    BlockingQueue<Integer> queue = pooled(9);
    Collections.addAll(queue, 1, 2, 1, 3, 1);
    say(removeAt(queue.iterator(), 2) + " " + queue);
  }

  public void aStreamSeesWhatWasAddedBeforeItRan() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(9, 2);
    Stream<Integer> stream = queue.stream();
    queue.poll();
    queue.add(2);
    say(stream.collect(toList()));
  }

  public void aLongQueueKeepsItsOrderThroughRemovals() throws Exception {
    BlockingQueue<Integer> queue = pooledWith(Integer.MAX_VALUE, 20_000);
    say(queue.removeIf(value -> value % 3 == 1) + " " + queue.drainTo(new ArrayList<>(), 5000));
    say(queue.size() + " " + queue.peek() + " " + new ArrayList<>(queue).hashCode());
  }

  public void twoPoolsMayShareOneQueue() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    ThreadPoolExecutor first = PoolClass.PLAIN.create(1, 1, 1, HOURS, queue);
    ThreadPoolExecutor second = PoolClass.PLAIN.create(1, 1, 1, HOURS, queue);
    first.prestartCoreThread();
    second.prestartCoreThread();
    CyclicBarrier both = new CyclicBarrier(2);
    Callable<Integer> meet = both::await;
    for (Future<Integer> met : first.invokeAll(Arrays.asList(meet, meet))) {
      Check.result(met);
    }
    Check.terminates(first);
    show("the other pool goes on", () -> Check.result(second.submit(() -> "yes")));
    Check.terminates(second);
    say(first + " " + second);
  }

  public void aQueueOutlivesItsPool() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(2);
    for (int i = 0; i < 2; i++) {
      ThreadPoolExecutor pool = PoolClass.PLAIN.create(1, 1, 1, HOURS, queue);
      show("first", () -> Check.result(pool.submit(() -> 1)));
      show("second", () -> Check.result(pool.submit(() -> 2)));
      Check.terminates(pool);
    }
  }

  public void theSerialFormNamesTheSameClassesAndFields() throws Exception {
    BlockingQueue<Integer> unpooled = new LinkedBlockingQueue<>(7);
    unpooled.add(1);
    for (BlockingQueue<Integer> queue :
        Arrays.asList(
            pooledWith(7, 3), pooledWith(7, 0), unpooled, new LinkedBlockingQueue<Integer>())) {
      byte[] bytes = serialize(queue);
      say(new String(bytes, UTF_8).replaceAll("[^ -~]", "") + " " + bytes.length);
      BlockingQueue<?> copy = (BlockingQueue<?>) deserialize(bytes);
      say(copy + " " + copy.remainingCapacity() + " " + copy.poll() + " " + queue);
    }
  }

  public void aQueueThatHoldsItselfCanBeSerialized() throws Exception {
    BlockingQueue<Object> queue = pooled(7);
    queue.add(same(queue));
    BlockingQueue<?> copy = (BlockingQueue<?>) deserialize(serialize(queue));
    say(copy.size() + " " + (copy.peek() == copy));
  }

  static byte[] serialize(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  /** Hides from the linters that a queue is given to itself, or an array of the wrong type. */
  @SuppressWarnings("unchecked")
  private static <E> Collection<E> same(Collection<? extends E> queue) {
    return (Collection<E>) queue;
  }

  private static List<Integer> after(Action action, List<Integer> seen) throws Exception {
    action.run();
    return seen;
  }

  private static Integer removeAt(Iterator<Integer> iterator, int index) {
    for (int i = 0; i < index; i++) {
      iterator.next();
    }
    Integer removed = iterator.next();
    iterator.remove();
    return removed;
  }
}
