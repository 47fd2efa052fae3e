package dev.pooltune.it.incidents;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** What a scenario needs around its pool: a name for it, and a load. */
final class Stage {
  private final String name;

  Stage(String name) {
    this.name = name;
  }

  /** Gives a pool the scenario's name. */
  ThreadFactory threads() {
    return new NamedThreads(name + "-");
  }

  /** Names a further pool of the scenario. */
  ThreadFactory threads(String role) {
    return new NamedThreads(name + "-" + role + "-");
  }

  /** Offers the task at a steady rate from now on, from a thread that belongs to no pool. */
  void send(double perSecond, Executor pool, Runnable task) {
    repeat(
        perSecond,
        () -> {
          try {
            pool.execute(task);
          } catch (RejectedExecutionException expected) {
            // The pool counts it.
          }
        });
  }

  /** Keeps to the rate: a caller that was held up makes up for at most a second of it. */
  void repeat(double perSecond, Runnable action) {
    long period = (long) (SECONDS.toNanos(1) / perSecond);
    inBackground(
        () -> {
          for (long due = System.nanoTime(); ; due += period) {
            due = Math.max(due, System.nanoTime() - SECONDS.toNanos(1));
            sleepUninterruptibly(due - System.nanoTime(), NANOSECONDS);
            action.run();
          }
        });
  }

  void inBackground(Runnable work) {
    new Thread(work, "load of " + name).start();
  }

  /** Lets what has been set up run for a while, as the pool's past. */
  void pass(int seconds) {
    sleepUninterruptibly(seconds, SECONDS);
  }

  private static final class NamedThreads implements ThreadFactory {
    private final String namePrefix;
    private final AtomicInteger count = new AtomicInteger();

    NamedThreads(String namePrefix) {
      this.namePrefix = namePrefix;
    }

    @Override
    public Thread newThread(Runnable worker) {
      Thread thread = new Thread(worker, namePrefix + count.incrementAndGet());
      thread.setUncaughtExceptionHandler((dying, planned) -> {});
      return thread;
    }
  }
}
