package dev.pooltune.core.registry;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pooltune.core.support.Log;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private final Scheduler scheduler = new Scheduler(new Log(Log.Level.OFF));
  private final AtomicInteger runs = new AtomicInteger();

  @Test
  void aJobRepeatsWhileItIsWantedAndAgainAfterAWake() {
    AtomicInteger wantedRuns = new AtomicInteger();
    scheduler.repeat(
        runs::incrementAndGet, MILLISECONDS.toNanos(20), () -> runs.get() < wantedRuns.get());

    for (int wanted : new int[] {3, 6}) {
      wantedRuns.set(wanted);
      scheduler.wake();
      eventually(() -> runs.get() >= wanted);
    }
    // The clock may have asked just before the last run counted itself.
    assertThat(runs.get()).isBetween(6, 7);
  }

  @Test
  void aRepeatingJobThatBlocksHoldsOneThreadAndStopsNoOther() {
    Semaphore gate = new Semaphore(0);
    long period = MILLISECONDS.toNanos(10);
    scheduler.repeat(gate::acquireUninterruptibly, period, () -> runs.get() < 20);
    scheduler.repeat(runs::incrementAndGet, period, () -> runs.get() < 20);
    scheduler.wake();

    eventually(() -> runs.get() >= 20);
    assertThat(gate.getQueueLength()).isOne();
    gate.release(100);
  }

  @Test
  void aLongLineOfJobsThatEachWaitALittleBreedsNoThreads() {
    Set<Thread> runners = ConcurrentHashMap.newKeySet();
    for (int job = 0; job < 300; job++) {
      scheduler.execute(
          () -> {
            runners.add(Thread.currentThread());
            LockSupport.parkNanos(MILLISECONDS.toNanos(2));
            runs.incrementAndGet();
          });
    }

    eventually(() -> runs.get() == 300);
    assertThat(runners).as("one, but for stalls of the machine").hasSizeLessThan(5);
  }

  @Test
  @Tag("slow")
  void theThreadsAreBoundedAndEndWhenTheirJobsDo() {
    Semaphore gate = new Semaphore(0);
    Set<Thread> runners = ConcurrentHashMap.newKeySet();
    int jobs = Runners.MOST_THREADS + 10;
    for (int job = 0; job < jobs; job++) {
      scheduler.execute(
          () -> {
            runners.add(Thread.currentThread());
            gate.acquireUninterruptibly();
            runs.incrementAndGet();
          });
    }
    await()
        .during(500, MILLISECONDS)
        .atMost(2, MINUTES)
        .until(() -> gate.getQueueLength() == Runners.MOST_THREADS);
    assertThat(scheduler.isShortOfRunners()).isTrue();

    gate.release(jobs);
    eventually(() -> runs.get() == jobs && runners.stream().noneMatch(Thread::isAlive));
  }

  /** The clock cannot tell being held up in a job's condition from a pause of the JVM. */
  @Test
  void aPauseCountsEvenBeforeTheClockHasWokenAndStaysCounted() {
    Semaphore gate = new Semaphore(0);
    AtomicBoolean first = new AtomicBoolean(true);
    scheduler.repeat(
        runs::incrementAndGet,
        MILLISECONDS.toNanos(10),
        () -> {
          if (first.getAndSet(false)) {
            gate.acquireUninterruptibly();
          }
          return runs.get() == 0;
        });
    assertThat(scheduler.pausedNanos(System.nanoTime())).isZero();
    scheduler.wake();

    eventually(() -> scheduler.pausedNanos(System.nanoTime()) > SECONDS.toNanos(1));
    gate.release();
    eventually(() -> runs.get() > 0);
    assertThat(scheduler.pausedNanos(System.nanoTime())).isGreaterThan(SECONDS.toNanos(1));
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(2, MINUTES).until(condition);
  }
}
