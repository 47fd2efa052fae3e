package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Empty tasks, as fast as they can come, on the JDK's queues that threads then use in turns. */
public final class Floods implements Scenarios.Generated {
  private static final int WORKERS = 4;
  private static final int SUBMITTERS = 3;
  private static final int BATCH = 5_000;

  /** A pool has noticed a flood after a third of these. */
  private static final int TASKS = 1_000_000;

  @Override
  public Map<String, Action> scenarios() {
    Map<String, Supplier<BlockingQueue<Runnable>>> queues = new LinkedHashMap<>();
    queues.put("array", () -> new ArrayBlockingQueue<>(10 * SUBMITTERS * BATCH));
    queues.put("short array", () -> new ArrayBlockingQueue<>(2 * BATCH));
    queues.put("deque", LinkedBlockingDeque::new);
    queues.put("transfer", LinkedTransferQueue::new);
    queues.put(
        "priority", () -> new PriorityBlockingQueue<>(1, Comparator.comparing(Object::hashCode)));
    Map<String, Action> scenarios = new LinkedHashMap<>();
    queues.forEach(
        (name, queue) -> {
          scenarios.put(
              name + ": every worker is at hand when the flood ends",
              () -> new Flood(queue.get()).endWithMeetings());
          scenarios.put(
              name + ": shutdownNow accounts for every task",
              () -> new Flood(queue.get()).endWithShutdown());
        });
    return scenarios;
  }

  private static final class Flood {
    private final LongAdder submitted = new LongAdder();
    private final LongAdder ran = new LongAdder();
    private final LongAdder rejected = new LongAdder();
    private final List<Future<?>> submitters = new ArrayList<>();
    private final ThreadPoolExecutor pool;
    private volatile boolean over;

    Flood(BlockingQueue<Runnable> queue) throws Exception {
      pool =
          new ThreadPoolExecutor(WORKERS, WORKERS, 1, HOURS, queue, (task, by) -> rejected.add(1));
      pool.prestartAllCoreThreads();
    }

    void endWithMeetings() throws Exception {
      rise();
      recede();
      Check.eventually("the queue has room again", () -> pool.getQueue().isEmpty());
      WakeUps.meet(WORKERS, pool);
      Check.terminates(pool);
      Check.equal(submitted.sum(), ran.sum() + rejected.sum());
    }

    void endWithShutdown() throws Exception {
      rise();
      int returned = pool.shutdownNow().size();
      recede();
      Check.terminates(pool);
      Check.equal(submitted.sum(), ran.sum() + rejected.sum() + returned);
      Check.equal(ran.sum(), pool.getCompletedTaskCount());
    }

    private void rise() throws Exception {
      for (int i = 0; i < SUBMITTERS; i++) {
        Action submitter = this::submitBatches;
        FutureTask<?> result = new FutureTask<>(submitter.asCall());
        submitters.add(result);
        new Thread(result, "submitter").start();
      }
      try {
        Check.eventually("the flood is at its height", () -> ran.sum() > TASKS);
      } catch (AssertionError stalled) {
        over = true;
        throw stalled;
      }
    }

    private void recede() throws Exception {
      over = true;
      for (Future<?> submitter : submitters) {
        Check.result(submitter);
      }
    }

    private void submitBatches() {
      Runnable task = ran::increment;
      while (!over) {
        for (int i = 0; i < BATCH; i++) {
          pool.execute(task);
        }
        submitted.add(BATCH);
        while (!over && submitted.sum() - ran.sum() - rejected.sum() > SUBMITTERS * BATCH) {
          LockSupport.parkNanos(1);
        }
      }
    }
  }
}
