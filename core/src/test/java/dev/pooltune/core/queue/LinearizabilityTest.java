package dev.pooltune.core.queue;

import java.util.Arrays;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck: every concurrent history equals some sequential one. */
@Tag("slow")
class LinearizabilityTest {
  @Test
  void holdsInEveryExploredInterleaving() {
    new ModelCheckingOptions()
        .iterations(40)
        .invocationsPerIteration(300)
        .threads(3)
        .actorsPerThread(2)
        .actorsBefore(2)
        .actorsAfter(2)
        .check(Operations.class);
  }

  @Test
  void holdsOnRealThreads() {
    new StressOptions()
        .iterations(30)
        .invocationsPerIteration(500)
        .threads(2)
        .actorsPerThread(5)
        .check(Operations.class);
  }

  /** Starts with one element and one slot left in its chunk, so that short histories cross over. */
  @Param(name = "small", gen = IntGen.class, conf = "1:3")
  public static final class Operations {
    private final TaskQueue<Integer> queue = new TaskQueue<>(3);

    public Operations() {
      for (int passed = 0; passed < 6; passed++) {
        queue.add(0);
        queue.remove();
      }
      queue.add(1);
    }

    @Operation
    public boolean offer(@Param(name = "small") int element) {
      return queue.offer(element);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }

    @Operation
    public Integer peek() {
      return queue.peek();
    }

    @Operation
    public boolean remove(@Param(name = "small") int element) {
      return queue.remove(element);
    }

    @Operation
    public boolean contains(@Param(name = "small") int element) {
      return queue.contains(element);
    }

    @Operation
    public int size() {
      return queue.size();
    }

    @Operation
    public boolean isEmpty() {
      return queue.isEmpty();
    }

    @Operation
    public int remainingCapacity() {
      return queue.remainingCapacity();
    }

    @Operation
    public void setCapacity(@Param(name = "small") int capacity) {
      queue.setCapacity(capacity);
    }

    @Operation
    public void clear() {
      queue.clear();
    }

    @Operation
    public List<Object> toArray() {
      return Arrays.asList(queue.toArray());
    }
  }
}
