package dev.pooltune.core.diagnosis;

import dev.pooltune.core.profile.Stack;
import dev.pooltune.core.profile.Threads;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A thread that never starts, and shows the state and stack that a test gives it. */
final class ScriptedThread extends Thread {
  /** What a task does with its worker. */
  enum Doing {
    COMPUTING(State.RUNNABLE, "java.lang.String", "hashCode", 1),
    READING_SOCKET(State.RUNNABLE, "java.net.SocketInputStream", "socketRead0", -2),
    ACCEPTING(State.RUNNABLE, "java.net.ServerSocket", "accept", -2),
    SLEEPING(State.TIMED_WAITING, "java.lang.Thread", "sleep", -2),
    TAKING_FROM_QUEUE(State.WAITING, "java.util.concurrent.LinkedBlockingQueue", "take", 1),
    AWAITING_PROCESS(State.WAITING, "java.lang.ProcessImpl", "waitFor", 1),
    AWAITING_PROCESS_ON_JDK_8(State.WAITING, "java.lang.UNIXProcess", "waitFor", 1),
    AWAITING_FUTURE(State.WAITING, "java.util.concurrent.FutureTask", "get", 1),
    AWAITING_MONITOR(State.BLOCKED, "shop.Orders", "load", 42),
    AWAITING_PERMIT(State.WAITING, "java.util.concurrent.Semaphore", "acquire", 1),
    AWAITING_CONNECTION(
        State.TIMED_WAITING, "com.zaxxer.hikari.pool.HikariPool", "getConnection", 1),
    IDLE(State.WAITING, "java.util.concurrent.ThreadPoolExecutor", "getTask", 1),
    IDLE_BUT_SPINNING(State.RUNNABLE, "java.util.concurrent.ThreadPoolExecutor", "getTask", 1);

    private final State state;
    private final String className;
    private final String method;

    /** -2 marks a native method. */
    private final int line;

    Doing(State state, String className, String method, int line) {
      this.state = state;
      this.className = className;
      this.method = method;
      this.line = line;
    }
  }

  Doing doing = Doing.IDLE;
  String taskClass = "shop.OrderTask";
  long wakeUps;
  ScriptedThread lockOwner;

  ScriptedThread(String name) {
    super(name);
  }

  @Override
  public State getState() {
    return doing.state;
  }

  @Override
  public StackTraceElement[] getStackTrace() {
    return new StackTraceElement[] {
      new StackTraceElement(doing.className, doing.method, "Orders.java", doing.line),
      new StackTraceElement("shop.Orders", "load", "Orders.java", 42),
      new StackTraceElement(taskClass, "run", null, 1),
      new StackTraceElement("dev.pooltune.core.engine.Worker", "run", "Worker.java", 1),
      new StackTraceElement("java.lang.Thread", "run", "Thread.java", 1)
    };
  }

  /** A JVM of scripted threads, which counts its pauses. */
  static final class Jvm extends Threads {
    long nanosPerPause = 400_000;
    int pauses;
    private final Map<Long, ScriptedThread> threads = new HashMap<>();
    private long pausedNanos;

    ScriptedThread newThread(String name) {
      ScriptedThread thread = new ScriptedThread(name);
      threads.put(thread.getId(), thread);
      return thread;
    }

    @Override
    public long pausedNanos() {
      return pausedNanos;
    }

    @Override
    public long progress(long threadId) {
      return threads.get(threadId).wakeUps;
    }

    @Override
    public long lockOwner(long threadId) {
      ScriptedThread owner = threads.get(threadId).lockOwner;
      return owner == null ? -1 : owner.getId();
    }

    @Override
    public String name(long threadId) {
      return threads.get(threadId).getName();
    }

    @Override
    public Map<Long, Stack> stacks(Set<Long> threadIds) {
      pauses++;
      pausedNanos += nanosPerPause;
      Map<Long, Stack> stacks = new HashMap<>();
      for (long id : threadIds) {
        ScriptedThread thread = threads.get(id);
        stacks.put(
            id, new Stack(thread.getStackTrace(), thread.getState(), "shop.Stock", lockOwner(id)));
      }
      return stacks;
    }
  }
}
