package dev.pooltune.it.contract;

import static dev.pooltune.it.contract.Scenarios.say;
import static dev.pooltune.it.contract.Scenarios.show;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** {@link ScheduledThreadPoolExecutor}, which reaches its superclass by package-private methods. */
public final class ScheduledPools {
  public void shutdownKeepsWhatItsPoliciesSay() throws Exception {
    for (int policies = 0; policies < 4; policies++) {
      Rig rig = new Rig();
      ScheduledThreadPoolExecutor pool = open(rig);
      pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(policies % 2 == 0);
      pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(policies / 2 == 0);
      Task running =
          rig.handOver(
              "repeat", Task.Ending.RETURNS, task -> pool.scheduleAtFixedRate(task, 0, 1, DAYS));
      rig.submit(Task.Ending.RETURNS);
      rig.handOver("schedule", Task.Ending.RETURNS, task -> pool.schedule(task, 2, DAYS));
      rig.stepVoid("shutdown", pool::shutdown);
      rig.submit(Task.Ending.RETURNS);
      rig.release(running);
      rig.stepVoid(
          "drop delayed", () -> pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false));
      rig.stepVoid(
          "drop periodic", () -> pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(false));
      rig.finish();
    }
  }

  public void cancellingTheLastDelayedTaskEndsAPoolThatIsShutDown() throws Exception {
    Rig rig = new Rig();
    ScheduledThreadPoolExecutor pool = open(rig);
    pool.setRemoveOnCancelPolicy(true);
    rig.handOver("schedule", Task.Ending.RETURNS, task -> pool.schedule(task, 1, DAYS));
    rig.stepVoid("shutdown", pool::shutdown);
    rig.step("cancel", () -> rig.futures.get(0).cancel(false));
  }

  public void theApplicationMaySetWhatAnOperatorWouldBeRefused() {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
    pool.setCorePoolSize(0);
    pool.setKeepAliveTime(0, SECONDS);
    say(pool.getCorePoolSize() + " " + pool.getKeepAliveTime(NANOSECONDS));
    pool.setCorePoolSize(50_000);
    say(pool.getCorePoolSize());
  }

  public void rejectionReachesEachHandler() throws Exception {
    for (HandlerChoice handler : HandlerChoice.values()) {
      Rig rig = new Rig();
      ScheduledThreadPoolExecutor pool = open(rig);
      rig.useHandler(handler);
      rig.stepVoid("shutdown", pool::shutdown);
      rig.submit(Task.Ending.RETURNS);
    }
  }

  public void aDelayedTaskRunsAfterShutdownAndNotEarly() throws Exception {
    for (int core = 0; core <= 2; core++) {
      ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(core);
      long start = System.nanoTime();
      Future<Long> ranAt = pool.schedule(System::nanoTime, 30, MILLISECONDS);
      Check.terminates(pool);
      show("on time", () -> ranAt.get() - start >= MILLISECONDS.toNanos(30));
      say(pool);
    }
  }

  public void aPeriodicTaskRepeatsUntilItThrows() throws Exception {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(2);
    Iterator<Integer> runs = Arrays.asList(1, 2, 3).iterator();
    Future<?> repeated = pool.scheduleAtFixedRate(() -> say(runs.next()), 0, 1, MILLISECONDS);
    show("result", () -> Check.result(repeated));
    Check.terminates(pool);
    say(pool);
  }

  private static ScheduledThreadPoolExecutor open(Rig rig) throws Exception {
    ThreadPoolExecutor pool = PoolClass.RECORDING_SCHEDULED.create(1, rig.factory);
    pool.setKeepAliveTime(1, HOURS);
    return (ScheduledThreadPoolExecutor) rig.open(pool);
  }
}
