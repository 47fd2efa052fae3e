package dev.pooltune.core.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jol.info.GraphLayout;

/** Memory follows the queue's length, and nothing that has left is reachable from it. */
class MemoryTest {
  private static final Object FILLER = new Object();
  private static final int FEW_CHUNKS_BYTES = 5_000;

  private static final class Departing {}

  private final TaskQueue<Object> queue = new TaskQueue<>(Integer.MAX_VALUE);

  @Test
  void unusedQueueIsSmall() {
    assertThat(bytes(queue)).isLessThan(640);
  }

  static Stream<Consumer<TaskQueue<Object>>> waysToEmpty() {
    return Stream.of(
        TaskQueue::clear,
        queue -> queue.drainTo(new ArrayList<>()),
        queue -> queue.removeIf(element -> true),
        queue -> queue.forEach(element -> queue.poll()),
        queue -> queue.forEach(queue::remove));
  }

  @ParameterizedTest
  @MethodSource("waysToEmpty")
  void spikeLeavesNothingBehind(Consumer<TaskQueue<Object>> empty) {
    queue.add(FILLER);
    Iterator<Object> forgotten = queue.iterator();
    for (int added = 0; added < 100_000; added++) {
      queue.add(new Departing());
    }
    empty.accept(queue);
    assertThat(GraphLayout.parseInstance(queue, forgotten).getClasses())
        .doesNotContain(Departing.class);
    assertThat(bytes(forgotten)).isLessThan(FEW_CHUNKS_BYTES);
  }

  @Test
  void removalsBehindAStuckHeadLeaveNothingBehind() {
    queue.add(FILLER);
    for (int removed = 0; removed < 2_000_000; removed++) {
      Object element = new Departing();
      queue.add(element);
      queue.remove(element);
    }
    assertThat(bytes(queue)).isLessThan(FEW_CHUNKS_BYTES);
  }

  @Test
  void scatteredSurvivorsDoNotKeepTheirChunks() {
    for (int added = 0; added < 100_000; added++) {
      Object element = added % 300 == 0 ? FILLER : new Departing();
      queue.add(element);
      if (element != FILLER) {
        queue.remove(element);
      }
    }
    assertThat(bytes(queue)).isLessThan(FEW_CHUNKS_BYTES + 128L * queue.size());
  }

  private static long bytes(Object root) {
    return GraphLayout.parseInstance(root).totalSize();
  }
}
