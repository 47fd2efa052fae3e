package dev.pooltune.core.diagnosis;

/** A thread that never starts, and shows the state and stack that a test gives it. */
final class ScriptedThread extends Thread {
  /** What a task does with its worker. */
  enum Doing {
    COMPUTING(State.RUNNABLE, "java.lang.String", "hashCode", 1),
    READING_SOCKET(State.RUNNABLE, "sun.nio.ch.Net", "poll", -2),
    SLEEPING(State.TIMED_WAITING, "java.lang.Thread", "sleep", -2),
    AWAITING_PROCESS(State.WAITING, "java.lang.ProcessImpl", "waitFor", 1),
    AWAITING_PROCESS_ON_JDK_8(State.WAITING, "java.lang.UNIXProcess", "waitFor", 1),
    AWAITING_FUTURE(State.WAITING, "jdk.internal.misc.Unsafe", "park", -2),
    AWAITING_FUTURE_WITH_LIMIT(State.TIMED_WAITING, "jdk.internal.misc.Unsafe", "park", -2);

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

  Doing doing = Doing.SLEEPING;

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
      new StackTraceElement(doing.className, doing.method, null, doing.line),
      new StackTraceElement("shop.Orders", "load", "Orders.java", 42),
      new StackTraceElement("dev.pooltune.core.engine.Worker", "run", "Worker.java", 1),
      new StackTraceElement("java.lang.Thread", "run", "Thread.java", 1)
    };
  }
}
