package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import javax.management.JMException;
import javax.management.JMRuntimeException;

/**
 * Races submitters, the application's setters, an operator and shutdown over a million tasks. Each
 * task must be run, rejected or handed back exactly once.
 */
public final class Stress implements Scenarios.Generated {
  private static final int ROUNDS = 40;
  private static final int SUBMITTERS = 4;
  private static final int TASKS = 25_000;
  private static final QueueChoice[] QUEUES = {
    QueueChoice.LINKED,
    QueueChoice.LINKED_BOUNDED,
    QueueChoice.ARRAY,
    QueueChoice.LINKED,
    QueueChoice.SYNCHRONOUS
  };

  private enum End {
    /** The pool must finish its queue unaided, so a task left without a worker shows. */
    AFTER_THE_LAST_TASK,
    SHUTDOWN,
    SHUTDOWN_NOW
  }

  @Override
  public Map<String, Action> scenarios() {
    Map<String, Action> rounds = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      int seed = round;
      QueueChoice queue = QUEUES[round % QUEUES.length];
      End end = End.values()[round % End.values().length];
      rounds.put(queue + " " + end + " seed " + seed, () -> new Round(queue, seed).run(end));
    }
    return rounds;
  }

  private static final class Round {
    private final AtomicIntegerArray fates = new AtomicIntegerArray(TASKS);
    private final AtomicInteger submitted = new AtomicInteger();
    private final AtomicInteger settled = new AtomicInteger();
    private final AtomicInteger ran = new AtomicInteger();
    private final AtomicInteger tuned = new AtomicInteger();
    private final Queue<Throwable> surprises = new ConcurrentLinkedQueue<>();
    private final Beans.Managed<ThreadPoolExecutor> managed;
    private final ThreadPoolExecutor pool;
    private final Random random;

    Round(QueueChoice queue, int seed) throws Exception {
      random = new Random(seed);
      RejectedExecutionHandler handler =
          (task, rejecter) -> {
            ((Numbered) task).settle();
            // Without a pause nearly every task for a small queue would be rejected.
            LockSupport.parkNanos(random.nextInt(8) == 0 ? 1 : 0);
          };
      ThreadFactory factory = this::newWorker;
      managed =
          new Beans.Managed<>(
              () ->
                  PoolClass.PLAIN.create(2, 4, 1, MILLISECONDS, queue.create(), factory, handler));
      pool = managed.pool;
    }

    void run(End end) throws Exception {
      List<Future<?>> actors = new ArrayList<>();
      int endAt = TASKS / 2 + random.nextInt(TASKS / 2);
      Check.that(Beans.trySet(managed.name, "MaximumPoolSize", 5), "the pool can be tuned");
      for (int i = 0; i < SUBMITTERS; i++) {
        actors.add(start(() -> submit(end, endAt)));
      }
      actors.add(start(() -> whileSubmitting(this::resizeAsTheApplication)));
      actors.add(start(() -> whileSubmitting(this::tuneAsAnOperator)));
      for (Future<?> actor : actors) {
        Check.result(actor);
      }
      Check.eventually("no task is left in " + pool, () -> settled.get() >= TASKS);
      Check.terminates(pool);
      for (int number = 0; number < TASKS; number++) {
        Check.equal(1, fates.get(number));
      }
      Check.equal((long) ran.get(), pool.getCompletedTaskCount());
      Check.equal(0, pool.getQueue().size());
      Check.that(surprises.isEmpty(), "no worker dies of " + surprises);
      say(ran + " ran, with " + tuned + " changes over JMX");
    }

    private void submit(End end, int endAt) {
      for (int number = submitted.getAndIncrement();
          number < TASKS;
          number = submitted.getAndIncrement()) {
        Numbered task = new Numbered(number);
        pool.execute(task);
        if (number % 500 == 0 && pool.remove(task)) {
          task.settle();
        }
        if (number % 200 == 0) {
          LockSupport.parkNanos(200_000); // Lets the pool run dry, and the other actors in.
        }
        if (number == endAt && end == End.SHUTDOWN) {
          pool.shutdown();
        } else if (number == endAt && end == End.SHUTDOWN_NOW) {
          pool.shutdownNow().forEach(returned -> ((Numbered) returned).settle());
        }
      }
    }

    /**
     * Each of these calls is valid on its own values, so none may throw, whatever is overridden.
     */
    private void resizeAsTheApplication() {
      pool.setCorePoolSize(random.nextInt(4));
      pool.setMaximumPoolSize(3 + random.nextInt(4));
      pool.setKeepAliveTime(1 + random.nextInt(1000), TimeUnit.MICROSECONDS);
      pool.allowCoreThreadTimeOut(random.nextBoolean());
    }

    private void tuneAsAnOperator() throws JMException {
      String[] attributes = {"CorePoolSize", "MaximumPoolSize", "QueueCapacity"};
      int choice = random.nextInt(attributes.length);
      if (Beans.trySet(managed.name, attributes[choice], random.nextInt(choice == 2 ? 300 : 8))) {
        tuned.incrementAndGet();
      }
      try {
        if (random.nextInt(5) == 0) {
          Beans.server().invoke(managed.name, "reset", null, null);
        }
      } catch (JMException | JMRuntimeException e) {
        if (!pool.isShutdown()) {
          throw e;
        }
      }
    }

    private void whileSubmitting(Action action) throws Exception {
      while (submitted.get() < TASKS) {
        action.run();
        LockSupport.parkNanos(100_000);
      }
    }

    private Thread newWorker(Runnable worker) {
      Thread thread = new Thread(worker, "stress");
      thread.setUncaughtExceptionHandler(
          (dead, thrown) -> {
            if (!(thrown instanceof CancellationException)) {
              surprises.add(thrown);
            }
          });
      return thread;
    }

    private static Future<?> start(Action actor) {
      FutureTask<?> result = new FutureTask<>(actor.asCall());
      new Thread(result, "actor").start();
      return result;
    }

    private final class Numbered implements Runnable {
      private final int number;

      Numbered(int number) {
        this.number = number;
      }

      @Override
      public void run() {
        ran.incrementAndGet();
        settle();
        if (number % 2000 == 1) {
          throw new CancellationException("ends its worker");
        }
      }

      void settle() {
        fates.incrementAndGet(number);
        settled.incrementAndGet();
      }
    }
  }
}
