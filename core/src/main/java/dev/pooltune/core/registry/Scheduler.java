package dev.pooltune.core.registry;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.pooltune.core.support.BareThread;
import dev.pooltune.core.support.Headroom;
import dev.pooltune.core.support.Log;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs our jobs, any of which may block for ever in the host's code without delaying the others.
 *
 * <p>Its own thread is the <em>clock</em>. It hands the jobs to the {@link Runners} and watches
 * those, and does nothing that could block: it calls no pool or listener, and neither logs nor
 * reads a file. Unless it is told to stay, it ends when no job is wanted, so that the library does
 * not keep a web application's class loader alive.
 */
public final class Scheduler implements Runnable {
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * How soon the runners are looked at after a repeating job was handed out. Nearly always all is
   * done by then, and each look costs a wake-up.
   */
  private static final long FIRST_LOOK_NANOS = SECOND_NANOS / 4;

  private final Runners runners;
  private volatile RepeatingJob[] repeating = new RepeatingJob[0];
  private volatile boolean stays;
  private volatile boolean hasClock;

  /**
   * Whether the clock is about to look at the runners again, and so need not be woken for a job.
   */
  private volatile boolean supervising;

  @GuardedBy("this")
  private boolean woken;

  /** When the clock is to wake, or last was. */
  @GuardedBy("this")
  private long dueNanos;

  @GuardedBy("this")
  private long pausedNanos;

  Scheduler(Log log) {
    runners = new Runners(log);
  }

  /**
   * Runs a job once in each period, while it is wanted and there is {@link Headroom}. Two runs
   * never overlap. A job that is not wanted costs no wake-up.
   *
   * @param wanted asked on the clock at least once a second and after {@link #wake}. It must not
   *     block or allocate. Null means always.
   */
  public synchronized void repeat(
      Runnable job, long periodNanos, @Nullable BooleanSupplier wanted) {
    RepeatingJob[] more = Arrays.copyOf(repeating, repeating.length + 1);
    more[more.length - 1] = new RepeatingJob(job, periodNanos, wanted);
    repeating = more;
  }

  /** Runs a job once, after those that already wait. */
  public void execute(Runnable job) {
    runners.add(job);
    if (!supervising) {
      wake();
    }
  }

  /** Has the clock see at once which jobs are wanted. Any thread may call it; it never throws. */
  public synchronized void wake() {
    woken = true;
    notifyAll();
    if (!hasClock) {
      try {
        dueNanos = System.nanoTime();
        BareThread.create(null, this, "pooltune").start();
        hasClock = true;
      } catch (Throwable noThreadNow) {
        // The next pool or JMX request tries again.
      }
    }
  }

  /** Starts the clock for good. */
  void stay() {
    stays = true;
    runners.keepOne();
    wake();
  }

  /** Starts the clock if it has ended. Cheap if it has not. */
  void ensureRunning() {
    if (!hasClock) {
      wake();
    }
  }

  /** Whether so many runners are held up that none should be risked on a pool that may block. */
  boolean isShortOfRunners() {
    return runners.areScarce();
  }

  /**
   * The total time for which the clock has been more than a second late, and so the whole JVM
   * presumably stood still. A pause counts as soon as it is over, even before the clock has woken.
   */
  synchronized long pausedNanos(long nowNanos) {
    long late = nowNanos - dueNanos;
    return pausedNanos + (hasClock && late > SECOND_NANOS ? late : 0);
  }

  @Override
  public void run() {
    while (true) {
      long sleepNanos = SECOND_NANOS;
      try {
        sleepNanos = handOutJobs();
      } catch (Throwable noMemoryOrThread) {
        // The host may recover, and must not see our thread die with a stack trace.
      }
      if (sleepNanos < 0 && retire()) {
        return;
      }
      sleep(sleepNanos);
    }
  }

  /** Returns how long to sleep, or -1 if the clock is no longer needed. */
  private long handOutJobs() {
    // Cleared before the look, so that whoever adds a job after the look wakes us.
    supervising = false;
    boolean jobsWait = runners.supervise();
    supervising = jobsWait;
    long now = System.nanoTime();
    long sleepNanos = SECOND_NANOS;
    boolean needed = stays;
    for (RepeatingJob job : repeating) {
      if (job.isWanted()) {
        needed = true;
        sleepNanos = Math.min(sleepNanos, job.startIfDue(now));
      }
    }
    if (supervising) {
      return Math.min(sleepNanos, jobsWait ? Runners.LOOK_NANOS : FIRST_LOOK_NANOS);
    }
    return needed ? sleepNanos : -1;
  }

  private synchronized boolean retire() {
    // Cleared before the look, so that whoever makes a job wanted after it starts a new clock.
    hasClock = false;
    boolean needed = woken;
    for (RepeatingJob job : repeating) {
      needed |= job.isWanted();
    }
    hasClock = needed;
    return !needed;
  }

  /** Not {@code Thread.sleep}, whose first call loads classes, which a full heap may not allow. */
  @SuppressWarnings("WaitNotInLoop") // Waking early is harmless: each job has its own time.
  private synchronized void sleep(long nanos) {
    try {
      long now = System.nanoTime();
      pausedNanos = pausedNanos(now);
      dueNanos = now + nanos;
      if (!woken) {
        TimeUnit.NANOSECONDS.timedWait(this, nanos);
      }
    } catch (Throwable interrupted) {
      // Some hosts interrupt every thread that they find. Pools may still need this one.
    }
    woken = false;
  }

  private final class RepeatingJob implements Runnable {
    private final Runnable job;
    private final long periodNanos;
    private final @Nullable BooleanSupplier wanted;
    private long nextNanos;
    private volatile boolean underWay;

    RepeatingJob(Runnable job, long periodNanos, @Nullable BooleanSupplier wanted) {
      this.job = job;
      this.periodNanos = periodNanos;
      this.wanted = wanted;
      nextNanos = System.nanoTime() + periodNanos;
    }

    boolean isWanted() {
      return wanted == null || wanted.getAsBoolean();
    }

    /** Returns the time until it is next due. */
    long startIfDue(long nowNanos) {
      if (nowNanos - nextNanos >= 0) {
        // Multiples of the period let jobs share wake-ups. A beat that would come too soon is left
        // out.
        long earliest = nowNanos + periodNanos * 3 / 4;
        nextNanos = earliest + Math.floorMod(-earliest, periodNanos);
        if (!underWay && Headroom.exists()) {
          handOut();
        }
      }
      return nextNanos - nowNanos;
    }

    private void handOut() {
      underWay = true;
      try {
        runners.add(this);
      } catch (OutOfMemoryError e) {
        underWay = false;
      }
      supervising = true;
      // There may be no runner yet.
      runners.supervise();
    }

    @Override
    public void run() {
      try {
        job.run();
      } finally {
        underWay = false;
      }
    }
  }
}
