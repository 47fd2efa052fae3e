package dev.pooltune.it.tuning;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** One pool of the {@link ScriptedApplication}. Its tasks block until they are released. */
final class ScriptedPool {
  private final ExecutorService executor;
  private final Semaphore gate = new Semaphore(0);
  private final AtomicInteger interrupted = new AtomicInteger();
  private final Set<String> threadTraits = new ConcurrentSkipListSet<>();

  ScriptedPool(String name, String kind) {
    executor = create(kind, new PrefixFactory(name + "-"));
  }

  Object obey(String command, String argument) throws InterruptedException {
    switch (command) {
      case "submit":
        return submit(Integer.parseInt(argument));
      case "submitCancelled":
        return executor.submit(new BlockingTask()).cancel(false);
      case "putInBackground":
        new Thread(this::put).start();
        return true;
      case "release":
        gate.release(Integer.parseInt(argument));
        return true;
      case "setCore":
        pool().setCorePoolSize(Integer.parseInt(argument));
        return sizes();
      case "setMaximum":
        pool().setMaximumPoolSize(Integer.parseInt(argument));
        return sizes();
      case "sizes":
        return sizes();
      case "others":
        return Arrays.asList(
            pool().getKeepAliveTime(MILLISECONDS),
            pool().allowsCoreThreadTimeOut(),
            pool().getRejectedExecutionHandler().getClass().getSimpleName());
      case "remainingCapacity":
        return pool().getQueue().remainingCapacity();
      case "interrupted":
        return interrupted;
      case "workersAreLikeTheSubmitter":
        return threadTraits.size() == 1 && threadTraits.contains(ownTraits()) ? true : threadTraits;
      case "shutdown":
        executor.shutdown();
        return true;
      case "terminate":
        stop();
        return executor.awaitTermination(2, MINUTES);
      default:
        throw new UnsupportedOperationException(command);
    }
  }

  String sizes() {
    return executor instanceof ThreadPoolExecutor
        ? pool().getCorePoolSize() + ".." + pool().getMaximumPoolSize()
        : "hidden";
  }

  void stop() {
    executor.shutdownNow();
  }

  private static ExecutorService create(String kind, ThreadFactory factory) {
    switch (kind) {
      case "fixed":
        return Executors.newFixedThreadPool(2, factory);
      case "bare":
        return Executors.newFixedThreadPool(1, Thread::new);
      case "cached":
        return Executors.newCachedThreadPool(factory);
      case "scheduled":
        return Executors.newScheduledThreadPool(2, factory);
      case "single":
        return Executors.newSingleThreadExecutor(factory);
      case "singleScheduled":
        return Executors.newSingleThreadScheduledExecutor(factory);
      case "unlimited":
        return withQueue(Integer.MAX_VALUE, new LinkedBlockingQueue<>(), factory);
      case "linked":
        return withQueue(2, new LinkedBlockingQueue<>(4), factory);
      case "array":
        return withQueue(2, new ArrayBlockingQueue<>(4), factory);
      case "customHandler":
        return new ThreadPoolExecutor(
            2, 2, 1, MINUTES, new LinkedBlockingQueue<>(), factory, new OwnHandler());
      default:
        throw new UnsupportedOperationException(kind);
    }
  }

  private static ExecutorService withQueue(
      int maximum, BlockingQueue<Runnable> queue, ThreadFactory factory) {
    return new ThreadPoolExecutor(2, maximum, 1, MINUTES, queue, factory);
  }

  /** Returns how many tasks the pool took. */
  private int submit(int count) {
    int accepted = count;
    for (int index = 0; index < count; index++) {
      try {
        executor.execute(new BlockingTask());
      } catch (RejectedExecutionException e) {
        accepted--;
      }
    }
    return accepted;
  }

  private void put() {
    try {
      pool().getQueue().put(new BlockingTask());
    } catch (InterruptedException e) {
      interrupted.incrementAndGet();
    }
  }

  private ThreadPoolExecutor pool() {
    return (ThreadPoolExecutor) executor;
  }

  private static String ownTraits() {
    Thread self = Thread.currentThread();
    return Arrays.asList(
            self.getContextClassLoader(),
            self.isDaemon(),
            self.getPriority(),
            self.getThreadGroup().getName())
        .toString();
  }

  private final class BlockingTask implements Runnable {
    @Override
    public void run() {
      threadTraits.add(ownTraits());
      try {
        gate.acquire();
      } catch (InterruptedException e) {
        interrupted.incrementAndGet();
      }
    }
  }

  private static final class OwnHandler extends ThreadPoolExecutor.AbortPolicy {}

  private static final class PrefixFactory implements ThreadFactory {
    private final String prefix;
    private final AtomicInteger threads = new AtomicInteger();

    PrefixFactory(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public Thread newThread(Runnable work) {
      return new Thread(work, prefix + threads.incrementAndGet());
    }
  }
}
