package dev.pooltune.core.profile;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the JVM can tell about threads. Only {@link #stacks} and {@link #stack} stop it. A
 * simulation overrides this class.
 */
public class Threads {
  /** From {@link #progress}, for a virtual thread or without the {@code java.management} module. */
  public static final long UNKNOWN = -1;

  private static final int DEEPEST = 512;

  private final AtomicLong pausedNanos = new AtomicLong();

  /** All live platform threads. */
  public static Thread[] live() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 64];
    return Arrays.copyOf(threads, root.enumerate(threads));
  }

  /** For how long stack reads have stopped the JVM so far, at most. */
  public long pausedNanos() {
    return pausedNanos.get();
  }

  /** A number that stays the same for as long as the thread neither computes nor wakes up. */
  public long progress(long threadId) {
    ThreadMXBean bean = Management.bean;
    ThreadInfo info = infoOf(threadId);
    if (bean == null || info == null) {
      return UNKNOWN;
    }
    long waits = info.getWaitedCount() + info.getBlockedCount();
    // A blocked thread's clock runs too, since the JVM wakes it now and then to try the monitor.
    if (info.getThreadState() != Thread.State.RUNNABLE) {
      return waits;
    }
    long cpuNanos = bean.isThreadCpuTimeSupported() ? bean.getThreadCpuTime(threadId) : -1;
    return cpuNanos < 0 ? UNKNOWN : waits + cpuNanos;
  }

  /** The CPU time that a thread has used: NaN if the JVM does not tell, and 0 once it has ended. */
  public double cpuMillis(Thread thread) {
    ThreadMXBean bean = Management.bean;
    return bean == null || !bean.isThreadCpuTimeSupported() || !bean.isThreadCpuTimeEnabled()
        ? Double.NaN
        : Math.max(0, bean.getThreadCpuTime(thread.getId())) / 1e6;
  }

  /** The thread that holds the lock that this one waits for, or a negative number. */
  public long lockOwner(long threadId) {
    ThreadInfo info = infoOf(threadId);
    return info == null ? Stack.NO_OWNER : info.getLockOwnerId();
  }

  /** Whether the thread waits for a lock whose holders, in the end, wait for each other. */
  public final boolean isBehindDeadlock(long threadId) {
    Set<Long> passed = new HashSet<>();
    long next = threadId;
    while (next >= 0 && passed.add(next)) {
      next = lockOwner(next);
    }
    return next >= 0;
  }

  public @Nullable String name(long threadId) {
    ThreadInfo info = infoOf(threadId);
    return info == null ? null : info.getThreadName();
  }

  /** The stacks of one moment, in one pause, by id. Those of virtual threads are missing. */
  public Map<Long, Stack> stacks(Set<Long> threadIds) {
    Map<Long, Stack> stacks = new HashMap<>();
    ThreadMXBean bean = Management.bean;
    if (bean != null) {
      long[] ids = threadIds.stream().mapToLong(Long::longValue).toArray();
      long startNanos = System.nanoTime();
      ThreadInfo[] infos = bean.getThreadInfo(ids, DEEPEST);
      pausedNanos.addAndGet(System.nanoTime() - startNanos);
      for (ThreadInfo info : infos) {
        if (info != null) {
          String lock = info.getLockInfo() == null ? null : info.getLockInfo().getClassName();
          stacks.put(
              info.getThreadId(),
              new Stack(info.getStackTrace(), info.getThreadState(), lock, info.getLockOwnerId()));
        }
      }
    }
    return stacks;
  }

  /** Whether {@link #stack} costs a pause. That of a virtual thread stops only the thread. */
  final boolean pausesForEachStack() {
    return Management.bean == null;
  }

  /** The stack of a thread that {@link #stacks} cannot see; null if it moved meanwhile. */
  public @Nullable Stack stack(Thread thread) {
    try {
      Thread.State state = thread.getState();
      long startNanos = System.nanoTime();
      StackTraceElement[] frames = thread.getStackTrace();
      pausedNanos.addAndGet(System.nanoTime() - startNanos);
      return thread.getState() == state ? new Stack(frames, state, null, Stack.NO_OWNER) : null;
    } catch (SecurityException forbidden) {
      return null;
    }
  }

  /** Without frames, the JVM is not stopped. */
  private static @Nullable ThreadInfo infoOf(long threadId) {
    ThreadMXBean bean = Management.bean;
    try {
      return bean == null ? null : bean.getThreadInfo(threadId);
    } catch (SecurityException fromManagerInstalledSince) {
      Management.bean = null;
      return null;
    }
  }

  /** Loads the JDK's management classes when first used, which only a long task leads to. */
  private static final class Management {
    static volatile @Nullable ThreadMXBean bean = find();

    private static @Nullable ThreadMXBean find() {
      try {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        // Fails now if a security manager would refuse the later calls.
        bean.getThreadInfo(Thread.currentThread().getId());
        return bean;
      } catch (LinkageError | SecurityException unavailable) {
        return null;
      }
    }
  }
}
