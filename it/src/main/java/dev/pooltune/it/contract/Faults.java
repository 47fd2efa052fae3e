package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Factories, hooks, queues and tasks that fail at each point where a pool calls them. */
public final class Faults {
  public void aWorkerThatCannotBeMadeIsRolledBack() throws Exception {
    for (WorkerFactory.Fault fault : WorkerFactory.Fault.values()) {
      for (int core = 0; core <= 1; core++) {
        Rig rig = new Rig();
        rig.open(PoolClass.RECORDING, core, 2, new LinkedBlockingQueue<>(1));
        for (int i = 0; i < 3; i++) {
          rig.factory.failOnce(fault);
          rig.execute();
          rig.execute();
        }
        rig.finish();
      }
    }
  }

  public void aReplacementThatCannotBeMadeLeavesTheQueueForTheNextWorker() throws Exception {
    for (WorkerFactory.Fault fault : WorkerFactory.Fault.values()) {
      Rig rig = new Rig();
      rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
      Task failing = rig.execute(Task.Ending.THROWS);
      rig.execute();
      rig.factory.failOnce(fault);
      rig.release(failing);
      rig.execute();
      rig.finish();
    }
  }

  public void eachWayOfFailingEndsTheWorkerAsInTheJdk() throws Exception {
    for (PoolClass type : Arrays.asList(PoolClass.PLAIN, PoolClass.RECORDING)) {
      for (Task.Ending ending : Task.Ending.values()) {
        Rig rig = new Rig();
        ThreadPoolExecutor pool = rig.open(type, 1, 1, new LinkedBlockingQueue<>());
        rig.release(rig.execute(ending));
        rig.execute(ending);
        rig.submit(ending);
        rig.execute(ending);
        rig.execute(ending);
        rig.stepVoid("shutdown", pool::shutdown);
        rig.finish();
      }
    }
  }

  public void terminatedMayThrowOnTheCallerOrOnTheLastWorker() throws Exception {
    for (int workers = 0; workers <= 1; workers++) {
      Rig rig = new Rig();
      ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
      if (workers == 1) {
        rig.execute();
      }
      rig.throwFromNext("terminated");
      rig.stepVoid("shutdown", pool::shutdown);
      rig.finish();
    }
  }

  public void getThreadFactoryMayThrow() throws Exception {
    Rig rig = new Rig();
    rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
    rig.throwFromNext("getThreadFactory");
    rig.execute();
    rig.execute();
    rig.finish();
  }

  public void aQueueMayThrowAtTheCaller() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 2, rig.customQueue());
    rig.execute();
    Task queued = rig.execute();
    rig.throwFromNext("queue.offer");
    rig.execute();
    rig.throwFromNext("queue.remove");
    rig.step("remove", () -> pool.remove(queued));
    rig.throwFromNext("queue.size");
    rig.stepVoid("setCorePoolSize", () -> pool.setCorePoolSize(2));
    rig.throwFromNext("queue.iterator");
    rig.stepVoid("purge", pool::purge);
    rig.finish();
  }

  public void purgeSurvivesAQueueThatForbidsConcurrentIteration() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, rig.customQueue());
    for (int i = 0; i < 3; i++) {
      rig.submit(Task.Ending.RETURNS);
    }
    rig.step("cancel", () -> rig.futures.get(1).cancel(false));
    rig.onNext(
        "queue.iterator",
        () -> {
          throw new ConcurrentModificationException();
        });
    rig.stepVoid("purge", pool::purge);
    rig.finish();
  }

  public void aQueueMayThrowAtAWorker() throws Exception {
    for (int core = 0; core <= 1; core++) {
      Rig rig = new Rig();
      rig.open(PoolClass.RECORDING, core, 1, rig.customQueue());
      Task task = rig.execute();
      rig.execute();
      rig.throwFromNext(core == 0 ? "queue.poll" : "queue.take");
      rig.release(task);
      rig.finish();
    }
  }

  public void aShutdownDuringOfferTakesTheTaskBack() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, rig.customQueue());
    rig.execute();
    rig.onNext("queue.offer", pool::shutdown);
    rig.execute();
    rig.finish();
  }

  public void aShutdownWhileAThreadIsBeingMadeRejectsItsTask() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 1, new LinkedBlockingQueue<>());
    rig.onNext("getThreadFactory", pool::shutdown);
    rig.execute();
    rig.finish();
  }

  public void anInterruptedSubmitterStillSubmitsAndStaysInterrupted() throws Exception {
    for (QueueChoice queue : QueueChoice.values()) {
      Rig rig = new Rig();
      ThreadPoolExecutor pool = rig.open(PoolClass.PLAIN, 1, 3, queue.create());
      for (int i = 0; i < 2; i++) {
        rig.handOver(
            "execute interrupted",
            Task.Ending.RETURNS,
            task -> {
              Thread.currentThread().interrupt();
              pool.execute(task);
              say("still interrupted " + Thread.interrupted());
              return task;
            });
      }
      rig.finish();
    }
  }

  public void interruptsAtAnyMomentLoseNoTaskAndNoWorker() throws Exception {
    List<Thread> threads = new CopyOnWriteArrayList<>();
    ThreadFactory factory =
        worker -> {
          Thread thread = new Thread(worker, "worker");
          threads.add(thread);
          return thread;
        };
    ThreadPoolExecutor pool =
        PoolClass.PLAIN.create(3, 3, 1, HOURS, new LinkedBlockingQueue<>(), factory);
    AtomicInteger ran = new AtomicInteger();
    for (int i = 0; i < 10_000; i++) {
      pool.execute(ran::incrementAndGet);
      threads.get(i % threads.size()).interrupt();
    }
    Check.eventually("every task has run", () -> ran.get() == 10_000);
    Check.terminates(pool);
    say(threads.size() + " threads in " + pool);
  }

  public void aStackOverflowInATaskIsOneMoreError() throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.PLAIN, 1, 1, new LinkedBlockingQueue<>());
    List<Object> holdsItself = new ArrayList<>();
    holdsItself.add(Collections.singleton(holdsItself));
    rig.stepVoid("execute", () -> pool.execute(() -> say(holdsItself.hashCode())));
    rig.execute();
    rig.finish();
  }
}
