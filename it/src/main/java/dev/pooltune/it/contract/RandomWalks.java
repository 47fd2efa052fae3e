package dev.pooltune.it.contract;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Seeded sequences of calls and faults, on each kind of queue and on scheduled pools. */
public final class RandomWalks implements Scenarios.Generated {
  private static final int STEPS = 50;

  @Override
  public Map<String, Action> scenarios() {
    Map<String, Action> walks = new LinkedHashMap<>();
    int seed = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 4); round++) {
      PoolClass type = round % 2 == 0 ? PoolClass.RECORDING : PoolClass.PLAIN;
      for (QueueChoice queue : QueueChoice.values()) {
        Random random = new Random(++seed);
        walks.put(queue + " seed " + seed, () -> new Walk(random).on(type, rig -> queue.create()));
      }
      Random custom = new Random(++seed);
      walks.put("CUSTOM seed " + seed, () -> new Walk(custom).on(type, Rig::customQueue));
      Random scheduled = new Random(++seed);
      walks.put("SCHEDULED seed " + seed, () -> new Walk(scheduled).onScheduledPool());
    }
    return walks;
  }

  private static final class Walk {
    private final Rig rig = new Rig();
    private final List<Action> moves = new ArrayList<>();
    private final Random random;
    private ThreadPoolExecutor pool;

    Walk(Random random) {
      this.random = random;
    }

    void on(PoolClass type, Function<Rig, BlockingQueue<Runnable>> queues) throws Exception {
      BlockingQueue<Runnable> queue = queues.apply(rig);
      int core = random.nextInt(3);
      pool = rig.open(type, core, Math.max(1, core + random.nextInt(3)), queue);
      List<HandlerChoice> handlers = new ArrayList<>(Arrays.asList(HandlerChoice.values()));
      if (queue instanceof SynchronousQueue) {
        handlers.remove(HandlerChoice.DISCARD_OLDEST); // It would recurse until the stack ends.
      }
      add(2, () -> rig.useHandler(oneOf(handlers)));
      add(8, rig::execute);
      add(8, () -> rig.execute(anyEnding()));
      add(1, () -> rig.handOver("offer", anyEnding(), this::offerWhileRunning));
      add(1, () -> rig.step("poll", queue::poll));
      add(
          1,
          () -> withOneOf(rig.tasks, task -> rig.step("remove " + task, () -> pool.remove(task))));
      add(2, () -> resize("setMaximumPoolSize", pool::setMaximumPoolSize));
      add(
          1,
          () ->
              rig.stepVoid("coreTimeOut", () -> pool.allowCoreThreadTimeOut(random.nextBoolean())));
      add(1, this::letIdleWorkersTimeOut);
      add(1, () -> rarely(() -> rig.stepVoid("shutdown", pool::shutdown)));
      walk();
    }

    /** No orderly shutdown here: which idle workers it leaves depends on a hash set's order. */
    void onScheduledPool() throws Exception {
      ScheduledThreadPoolExecutor scheduler =
          (ScheduledThreadPoolExecutor)
              PoolClass.RECORDING_SCHEDULED.create(random.nextInt(3), rig.factory);
      scheduler.setKeepAliveTime(1, HOURS);
      pool = rig.open(scheduler);
      add(6, () -> rig.submit(anyEnding()));
      add(
          3,
          () -> rig.handOver("schedule", anyEnding(), task -> scheduler.schedule(task, 1, DAYS)));
      add(
          3,
          () ->
              rig.handOver(
                  "repeat",
                  anyEnding(),
                  task -> scheduler.scheduleWithFixedDelay(task, 0, 1, DAYS)));
      add(
          1,
          () ->
              rig.stepVoid(
                  "removeOnCancel", () -> scheduler.setRemoveOnCancelPolicy(random.nextBoolean())));
      walk();
    }

    private void walk() throws Exception {
      add(3, () -> rig.submit(anyEnding()));
      add(10, () -> withOneOf(rig.busyThreads(), thread -> rig.release(thread.task)));
      add(
          1,
          () ->
              withOneOf(
                  rig.busyThreads(),
                  thread -> rig.stepVoid("interrupt " + thread.task, thread::interrupt)));
      add(1, () -> rig.stepVoid("interrupt idle workers", this::interruptIdleWorkers));
      add(
          2,
          () ->
              withOneOf(
                  rig.futures,
                  future -> rig.step("cancel", () -> future.cancel(random.nextBoolean()))));
      add(1, () -> rig.stepVoid("purge", pool::purge));
      add(2, () -> resize("setCorePoolSize", pool::setCorePoolSize));
      add(1, () -> rig.step("prestartCoreThread", pool::prestartCoreThread));
      add(1, () -> rig.step("prestartAllCoreThreads", pool::prestartAllCoreThreads));
      add(2, () -> rig.factory.failOnce(oneOf(Arrays.asList(WorkerFactory.Fault.values()))));
      add(1, () -> rarely(() -> rig.step("shutdownNow", pool::shutdownNow)));
      for (int step = 0; step < STEPS; step++) {
        oneOf(moves).run();
      }
      rig.finish();
    }

    private Task offerWhileRunning(Task task) {
      return !pool.isShutdown() && pool.getQueue().offer(task) ? task : null;
    }

    private void resize(String label, IntConsumer setter) throws Exception {
      int size = random.nextInt(7) - 1;
      rig.stepVoid(label + " " + size, () -> setter.accept(size));
    }

    private void letIdleWorkersTimeOut() throws Exception {
      rig.stepVoid("short keep-alive", () -> pool.setKeepAliveTime(1, MILLISECONDS));
      rig.stepVoid("long keep-alive", () -> pool.setKeepAliveTime(1, HOURS));
    }

    private void interruptIdleWorkers() {
      rig.factory.threads.stream().filter(WorkerThread::isIdle).forEach(Thread::interrupt);
    }

    private void rarely(Action move) throws Exception {
      if (random.nextInt(4) == 0) {
        move.run();
      }
    }

    private void add(int weight, Action move) {
      moves.addAll(Collections.nCopies(weight, move));
    }

    private Task.Ending anyEnding() {
      return oneOf(Arrays.asList(Task.Ending.values()));
    }

    private <T> T oneOf(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }

    private <T> void withOneOf(List<T> choices, Move<T> move) throws Exception {
      if (!choices.isEmpty()) {
        move.on(oneOf(choices));
      }
    }
  }

  private interface Move<T> {
    void on(T subject) throws Exception;
  }
}
