package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pooltune.it.contract.Action;
import dev.pooltune.it.contract.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;

/**
 * While a pool runs the host's code, another thread calls the pool. Wherever the JDK holds no lock
 * that this call needs, a lock of ours would give the host a new way to deadlock.
 */
public final class Locking {
  public void aThreadFactoryMayWaitForAnyCallOnThePool() throws Exception {
    AtomicReference<ThreadPoolExecutor> owner = new AtomicReference<>();
    ThreadFactory factory =
        worker -> {
          callFromAnotherThread(owner.get());
          return new Thread(worker, "worker");
        };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 3, 1, HOURS, new LinkedBlockingQueue<>(9), factory);
    owner.set(pool);
    Semaphore gate = new Semaphore(0);
    pool.execute(gate::acquireUninterruptibly);
    pool.execute(gate::acquireUninterruptibly);
    pool.setCorePoolSize(2);
    pool.setCorePoolSize(3);
    pool.prestartAllCoreThreads();
    gate.release(2);
    Check.terminates(pool);
  }

  public void aHandlerMayWaitForAnyCallOnThePool() {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 3, 1, HOURS, new SynchronousQueue<>());
    pool.setRejectedExecutionHandler((task, rejecter) -> callFromAnotherThread(rejecter));
    pool.shutdown();
    pool.execute(() -> {});
  }

  public void aQueueMayWaitForAnyCallOnThePoolWhenASetterAsksItsSize() throws Exception {
    Thread caller = Thread.currentThread();
    AtomicReference<ThreadPoolExecutor> owner = new AtomicReference<>();
    BlockingQueue<Runnable> queue =
        new LinkedBlockingQueue<Runnable>() {
          @Override
          public int size() {
            if (Thread.currentThread().equals(caller)) {
              callFromAnotherThread(owner.get());
            }
            return super.size();
          }
        };
    owner.set(new ThreadPoolExecutor(1, 3, 1, HOURS, queue));
    owner.get().setCorePoolSize(2);
  }

  /** The hook holds the pool's lock, which the other thread's setter needs, and then calls one. */
  public void terminatedMayCallASetterWhileAnotherSetterWaitsForThePool() throws Exception {
    List<Future<?>> setters = new ArrayList<>();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 3, 1, HOURS, new SynchronousQueue<>()) {
          @Override
          protected void terminated() {
            Action shorten = () -> setKeepAliveTime(1, MINUTES);
            showVoid("other thread", () -> setters.add(Check.blockedIn(shorten.asCall())));
            setMaximumPoolSize(2);
          }
        };
    pool.shutdown();
    say(Check.result(setters.get(0)) + " " + pool.getMaximumPoolSize());
  }

  /** NIO channels and some frameworks run their own code inside {@code interrupt}. */
  public void anInterruptMayCallASetterWhileAnotherSetterWaitsForThePool() throws Exception {
    AtomicReference<Action> onInterrupt = new AtomicReference<>();
    ThreadFactory factory =
        worker ->
            new Thread(worker, "worker") {
              @Override
              public void interrupt() {
                Optional.ofNullable(onInterrupt.getAndSet(null))
                    .ifPresent(action -> showVoid("interrupt", action));
                super.interrupt();
              }
            };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 3, 1, HOURS, new SynchronousQueue<>(), factory);
    Thread worker = Check.result(pool.submit(Thread::currentThread));
    Check.eventually("the worker is idle", () -> Check.isWaiting(worker));
    List<Future<?>> setters = new ArrayList<>();
    Action shorten = () -> pool.setKeepAliveTime(1, MINUTES);
    onInterrupt.set(
        () -> {
          setters.add(Check.blockedIn(shorten.asCall()));
          pool.setMaximumPoolSize(2);
        });
    Check.terminates(pool);
    say(Check.result(setters.get(0)));
  }

  public void theHostMayHoldTheMonitorsOfItsPoolAndQueue() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 3, 1, HOURS, new LinkedBlockingQueue<>(9));
    synchronized (pool) {
      synchronized (pool.getQueue()) {
        callFromAnotherThread(pool);
        Check.result(pool.submit(() -> {}));
        Check.result(pool.submit(() -> {}));
        Check.terminates(pool);
      }
    }
  }

  public void aPoolMayBeMadeWhileAnotherIsMakingAThread() throws Exception {
    ThreadFactory factory =
        worker -> {
          onAnotherThread(() -> Check.terminates(Executors.newCachedThreadPool()));
          return new Thread(worker, "worker");
        };
    ExecutorService pool = Executors.newFixedThreadPool(1, factory);
    Check.result(pool.submit(() -> {}));
    Check.terminates(pool);
  }

  private static void callFromAnotherThread(ThreadPoolExecutor pool) {
    onAnotherThread(
        () -> {
          pool.setMaximumPoolSize(pool.getMaximumPoolSize() + 1);
          pool.setKeepAliveTime(pool.getKeepAliveTime(SECONDS) - 1, SECONDS);
          pool.setRejectedExecutionHandler(pool.getRejectedExecutionHandler());
          pool.purge();
          Check.that(pool.getActiveCount() <= pool.getLargestPoolSize(), pool + " can be read");
        });
  }

  private static void onAnotherThread(Action action) {
    FutureTask<String> call = new FutureTask<>(action.asCall());
    new Thread(call, "other").start();
    show("other thread", () -> Check.result(call));
  }
}
