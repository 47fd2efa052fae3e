package dev.pooltune.core.stats;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pooltune.core.queue.TaskQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks have left a queue. Our own queue counts them itself. For any other the workers do,
 * and since only differences matter, they mostly rest while no probe is out.
 */
final class Departures {
  private final @Nullable TaskQueue<?> ownQueue;
  private final AtomicLong takes = new AtomicLong();

  Departures(BlockingQueue<?> queue) {
    ownQueue = queue instanceof TaskQueue ? (TaskQueue<?>) queue : null;
  }

  long count() {
    return ownQueue != null ? ownQueue.departures() : takes.get();
  }

  /** Takes a worker's report, and returns the count. */
  @CanIgnoreReturnValue
  long addTakes(int taken) {
    return ownQueue != null ? ownQueue.departures() : takes.addAndGet(taken);
  }

  /** Whether it is never behind, and includes the tasks that the application removes. */
  boolean isExact() {
    return ownQueue != null;
  }
}
