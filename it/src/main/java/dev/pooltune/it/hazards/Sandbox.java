package dev.pooltune.it.hazards;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static dev.pooltune.it.contract.Scenarios.showVoid;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.pooltune.it.contract.Beans;
import dev.pooltune.it.contract.Check;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Pools under a security manager with the default policy. Unless the command line has set one, the
 * suite does, after it has created the MBean server.
 */
public final class Sandbox {
  public Sandbox() {
    if (System.getSecurityManager() == null) {
      Check.that(Beans.server() != null, "there is an MBean server");
      System.setSecurityManager(new SecurityManager());
    }
  }

  public void engine() throws Exception {
    say(Check.runsOnEngine(Executors.newFixedThreadPool(1)) ? "pooltune" : "jdk");
  }

  public void makingAndUsingAPoolNeedsNoPermission() throws Exception {
    for (ExecutorService pool :
        Arrays.asList(
            Executors.newFixedThreadPool(2),
            Executors.newCachedThreadPool(),
            Executors.newSingleThreadExecutor(),
            Executors.newScheduledThreadPool(1))) {
      for (int i = 0; i < 200; i++) {
        Check.equal("ran", Check.result(pool.submit(() -> "ran")));
      }
    }
  }

  public void shuttingDownStillNeedsThePermissionToModifyThreads() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    showVoid("shutdown", pool::shutdown);
    show("shutdownNow", pool::shutdownNow);
    Check.that(!pool.isShutdown(), "the pool runs on");
  }

  public void aTaskGainsNoPermissionFromTheAgent() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    show("property", () -> Check.result(pool.submit(() -> System.getProperty("user.home"))));
  }

  public void settersRejectionAndAFailingTaskNeedNoPermission() throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>(1));
    CompletableFuture<Throwable> death = new CompletableFuture<>();
    Semaphore gate = new Semaphore(0);
    pool.execute(
        () -> {
          Thread.currentThread()
              .setUncaughtExceptionHandler((dead, thrown) -> death.complete(thrown));
          gate.acquireUninterruptibly();
          throw new IllegalStateException("from the task");
        });
    Check.eventually("the worker is busy", gate::hasQueuedThreads);
    Future<String> queued = pool.submit(() -> "ran on the replacement");
    showVoid("one too many", () -> pool.execute(gate::release));
    gate.release();
    say(Check.result(death) + " " + Check.result(queued));
    pool.setMaximumPoolSize(2);
    pool.setKeepAliveTime(1, MILLISECONDS);
    pool.allowCoreThreadTimeOut(true);
    Check.eventually("the worker times out", () -> pool.getPoolSize() == 0);
  }
}
