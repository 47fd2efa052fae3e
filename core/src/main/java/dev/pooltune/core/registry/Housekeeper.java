package dev.pooltune.core.registry;

import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Our one thread. It does the periodic chores and starts each {@link StandIn}.
 *
 * <p>Unless it is told to stay, it runs only while there are pools, so that the library does not
 * keep a web application's class loader alive. The chores reach the host's code, which may block
 * for ever: whoever next needs the thread then starts a successor, and the old one ends if it ever
 * returns.
 */
final class Housekeeper implements Runnable {
  static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** What the thread does. */
  interface Chores {
    /** Called about once a second. */
    void tick(long nowNanos);

    /** Called as often as the housekeeper was asked to wake, before any tick. */
    void poll(long nowNanos);

    boolean hasPools();
  }

  private final Chores chores;
  private final Log log;
  private final List<StandIn> waiting = new ArrayList<>();
  private final List<StandIn> started = new ArrayList<>();
  private boolean stays;
  private long pollNanos = TICK_NANOS;
  private volatile @Nullable Thread thread;
  private volatile long lastProgressNanos;

  Housekeeper(Chores chores, Log log) {
    this.chores = chores;
    this.log = log;
  }

  /** Runs from now on, with or without pools, and polls at least this often. */
  void stay(long pollEveryNanos) {
    synchronized (this) {
      stays = true;
      pollNanos = Math.min(pollEveryNanos, TICK_NANOS);
    }
    ensureRunning();
  }

  /** Cheap when all is well. Never throws. */
  void ensureRunning() {
    if (isRunning()) {
      return;
    }
    try {
      synchronized (this) {
        if (!isRunning()) {
          madeProgress();
          thread = BareThread.start(this, "pooltune");
        }
      }
    } catch (Throwable e) {
      log.debug("Cannot start our thread now: " + HostText.describe(e));
    }
  }

  /** Tells a long round of chores from a blocked one. */
  void madeProgress() {
    lastProgressNanos = System.nanoTime();
  }

  /** Has the work started soon. Needs no permission. */
  void submit(StandIn standIn) {
    synchronized (this) {
      waiting.add(standIn);
      notifyAll();
    }
    if (isCurrentThread()) {
      startWaiting();
    } else {
      ensureRunning();
    }
  }

  /** Has the work done, and waits for it. Returns what went wrong, or null. */
  @Nullable String complete(StandIn standIn, long patienceNanos) {
    submit(standIn);
    try {
      for (long waited = 0; waited < patienceNanos; waited += TICK_NANOS) {
        if (standIn.await(TICK_NANOS)) {
          return standIn.failure();
        }
        ensureRunning();
      }
      return StandIn.noAnswerIn(patienceNanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "the wait for it was interrupted";
    }
  }

  @Override
  public void run() {
    long nextTick = System.nanoTime() + TICK_NANOS;
    while (true) {
      try {
        // Its lock also holds a new thread back until the starter has set the thread field.
        if (!pause(nextTick)) {
          return;
        }
        madeProgress();
        startWaiting();
        chores.poll(System.nanoTime());
        long now = System.nanoTime();
        if (now - nextTick >= 0) {
          nextTick = now + TICK_NANOS;
          superviseStarted(now);
          chores.tick(now);
          retireIfIdle();
        }
      } catch (Throwable e) {
        survive(e);
      }
    }
  }

  /** Waits for the next thing to do. Returns false if this thread is no longer the housekeeper. */
  @SuppressWarnings("WaitNotInLoop") // Waking early is harmless: the caller looks at the clock.
  private synchronized boolean pause(long nextTick) {
    try {
      if (isCurrentThread() && waiting.isEmpty()) {
        TimeUnit.NANOSECONDS.timedWait(this, Math.min(pollNanos, nextTick - System.nanoTime()));
      }
    } catch (InterruptedException ignored) {
      // Some hosts interrupt every thread that they find. Pools may still need this one.
    }
    return isCurrentThread();
  }

  private void startWaiting() {
    List<StandIn> batch;
    synchronized (this) {
      if (waiting.isEmpty()) {
        return;
      }
      batch = new ArrayList<>(waiting);
      started.addAll(batch);
      waiting.clear();
    }
    for (StandIn standIn : batch) {
      standIn.start();
    }
  }

  private void superviseStarted(long nowNanos) {
    List<StandIn> running;
    synchronized (this) {
      if (started.isEmpty()) {
        return;
      }
      started.removeIf(StandIn::hasEnded);
      running = new ArrayList<>(started);
    }
    // Outside the lock: interrupting a thread closes the channel that it is blocked in.
    for (StandIn standIn : running) {
      standIn.interruptIfOverdue(nowNanos);
    }
  }

  private synchronized void retireIfIdle() {
    if (isCurrentThread() && !stays && waiting.isEmpty() && started.isEmpty()) {
      // Cleared before the look: whoever adds a pool after it finds no thread, and starts one.
      thread = null;
      if (chores.hasPools()) {
        thread = Thread.currentThread();
      }
    }
  }

  /**
   * Rests before the next attempt, which on a full heap costs the host a full collection. Even
   * naming a class for the first time can fail then, so this uses only what is already linked.
   */
  @SuppressWarnings("WaitNotInLoop") // Waking early only shortens the rest.
  private void survive(Throwable failure) {
    try {
      // Not Thread.sleep, whose first call loads classes, which a full heap makes the JVM report.
      synchronized (this) {
        TimeUnit.NANOSECONDS.timedWait(this, TICK_NANOS);
      }
      log.debug("A periodic chore failed: " + HostText.describe(failure));
    } catch (Throwable ignored) {
      // The host may recover, and must not see our thread die with a stack trace.
    }
  }

  private boolean isRunning() {
    return thread != null && System.nanoTime() - lastProgressNanos < STUCK_NANOS;
  }

  private boolean isCurrentThread() {
    return Thread.currentThread().equals(thread);
  }
}
