package dev.pooltune.core.stats;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Plays submitter and worker on a simulated clock, and knows every task's true wait. */
final class SimulatedPool extends SimulatedClock {
  final BlockingQueue<Runnable> queue;
  final QueueWaits waits;
  final Task first = new Task(0, 0);

  /** Whether {@link #first} is submitted every time. Its copies count as leaving in order. */
  boolean oneObject;

  /** How many tasks a worker takes in a row, on average: 1 if each has a CPU of its own. */
  int tasksPerTurn = 1;

  /** Whether a submitter that a take wakes runs before the worker can tell its meter. */
  boolean reportsLate;

  /** Gets each task that the queue refuses. */
  Consumer<Runnable> handler =
      task -> {
        throw new AssertionError("rejected");
      };

  /** What other threads do while a submitter that has left a probe is held up. */
  Runnable beforeSampledOffer = () -> {};

  private final Timings timings = new Timings();
  private final Pace pace;
  private final Countdown untilTimed;
  private final List<TaskMeter> meters = new ArrayList<>();
  private final Deque<Long> firstQueuedAt = new ArrayDeque<>();
  private final LongStream.Builder trueWaits = LongStream.builder();
  private long[] sortedWaits;
  private Runnable report = () -> {};
  private int worker;
  private long lastTick;
  private int submitted;

  /** How a priority queue serves its tasks. */
  enum Order {
    OLDEST_FIRST,
    NEWEST_FIRST,
    THREE_RANKS,
    SHUFFLED;

    SimulatedPool pool(int seed) {
      Comparator<Runnable> order = Comparator.comparingLong(task -> rank(((Task) task).number));
      return new SimulatedPool(new PriorityBlockingQueue<>(1, order), false, seed);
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

  record Task(int number, long submittedNanos) implements Runnable {
    @Override
    public void run() {}
  }

  SimulatedPool(BlockingQueue<Runnable> queue, boolean oneObject) {
    this(queue, oneObject, 7);
  }

  SimulatedPool(BlockingQueue<Runnable> queue, boolean oneObject, int seed) {
    super(seed);
    this.queue = queue;
    this.oneObject = oneObject;
    this.pace = new Pace(this);
    this.untilTimed = Countdown.memoryless(pace.rate);
    this.waits = new QueueWaits(queue, QueueOrder.of(queue), timings, pace, this);
    addWorkers(1);
  }

  void addWorkers(int count) {
    for (int index = 0; index < count; index++) {
      meters.add(new TaskMeter(new PoolStatistics(queue, new Futures()), waits, pace.rate));
    }
  }

  void pass(long nanos) {
    long end = now + nanos;
    while (lastTick + SECONDS.toNanos(1) <= end) {
      lastTick += SECONDS.toNanos(1);
      now = lastTick;
      pace.rate.relax(now);
      waits.tick(now);
    }
    now = end;
  }

  void submit(int count, long intervalNanos) {
    for (int index = 0; index < count; index++) {
      pass(intervalNanos);
      execute(oneObject ? first : new Task(++submitted, now));
    }
  }

  void execute(Runnable task) {
    finishReport();
    Arrivals arrivals = waits.arrivals;
    Arrival arrival = arrivals.untilSampled().picks() ? arrivals.arriving(task) : null;
    if (arrival != null) {
      beforeSampledOffer.run();
    }
    boolean queued = queue.offer(task);
    if (arrival != null && queued) {
      arrivals.queued(arrival);
    } else if (arrival != null) {
      arrivals.refused(arrival);
    }
    if (queued) {
      entered(task, now);
    } else {
      reject(task);
    }
  }

  private void reject(Runnable task) {
    Arrival arrival = waits.rejections.picks() ? waits.rejections.handling(task, true) : null;
    handler.accept(task);
    if (arrival != null) {
      waits.rejections.handled(arrival, true);
    }
  }

  /** Does what {@code put} does, while the worker runs tasks of the given length. */
  void put(Runnable task, long runNanos) {
    long began = now;
    if (queue.remainingCapacity() == 0) {
      work(1, runNanos);
    }
    try {
      queue.put(task);
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
    entered(task, began);
  }

  private void entered(Runnable task, long submittedNanos) {
    if (task.equals(first)) {
      firstQueuedAt.add(submittedNanos);
    }
  }

  void work(int count, long runNanos) {
    for (int index = 0; index < count; index++) {
      pass(runNanos);
      Task task = (Task) queue.remove();
      trueWaits.add(now - leave(task));
      if (Math.floorMod(randomInt(), tasksPerTurn) == 0) {
        worker = Math.floorMod(randomInt(), meters.size());
      }
      TaskMeter meter = meters.get(worker);
      report = () -> meter.taken(task);
      if (!reportsLate) {
        finishReport();
      }
      if (untilTimed.picks()) {
        untilTimed.restart();
        pace.timed(runNanos, now);
      }
    }
    if (queue.isEmpty()) {
      meters.forEach(TaskMeter::pausing);
    }
  }

  private void finishReport() {
    report.run();
    report = () -> {};
  }

  void discardOldest() {
    leave((Task) queue.remove());
  }

  /** Returns when the task was submitted. */
  private long leave(Task task) {
    return task.equals(first) ? firstQueuedAt.remove() : task.submittedNanos;
  }

  long tasksAccountedFor() {
    return timings.totalCount();
  }

  double percentile(int percentile) {
    return timings.percentileMillis(percentile, now);
  }

  void assertPercentilesAreTrue() {
    IntStream.of(50, 99, 100).forEach(this::assertPercentileIsTrue);
  }

  /** Ends the simulation. */
  void assertPercentileIsTrue(int percentile) {
    if (sortedWaits == null) {
      sortedWaits = trueWaits.build().sorted().toArray();
    }
    double exact = sortedWaits[(int) ((sortedWaits.length - 1L) * percentile / 100)] / 1e6;
    assertThat(percentile(percentile)).as("P%d", percentile).isCloseTo(exact, withinPercentage(10));
  }

  @Override
  public String toString() {
    return queue.getClass().getSimpleName() + (oneObject ? ", one object" : ", distinct tasks");
  }
}
