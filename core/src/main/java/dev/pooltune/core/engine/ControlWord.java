package dev.pooltune.core.engine;

import dev.pooltune.core.support.RunningJdk;

/**
 * The layout of the word that holds a pool's run state, in its 3 high bits, and its worker count,
 * in the other 29. It is the JDK's layout, because under the agent the word is the JDK's {@code
 * ctl}. Words compare as their states do.
 *
 * <pre>
 * RUNNING           -> SHUTDOWN    shutdown()
 * RUNNING, SHUTDOWN -> STOP        shutdownNow()
 * SHUTDOWN          -> TIDYING     no worker, and an empty queue
 * STOP              -> TIDYING     no worker
 * TIDYING           -> TERMINATED  terminated() has returned
 * </pre>
 */
public final class ControlWord {
  private static final int COUNT_BITS = 29;
  private static final RunState[] STATES = RunState.values();

  public static final int RUNNING = -1 << COUNT_BITS;
  static final int SHUTDOWN = 0;
  static final int STOP = 1 << COUNT_BITS;
  static final int TIDYING = 2 << COUNT_BITS;
  static final int TERMINATED = 3 << COUNT_BITS;
  public static final int MAX_WORKERS = (1 << COUNT_BITS) - 1;

  private ControlWord() {}

  public static RunState runState(int word) {
    return STATES[(word >> COUNT_BITS) + 1];
  }

  /** Counts a worker from before its thread is made until it has decided to leave. */
  public static int workerCount(int word) {
    return word & MAX_WORKERS;
  }

  /** JDK 8 caps a size that does not fit the worker count. Later ones drop its high bits. */
  static int workerLimit(int poolSize) {
    return RunningJdk.IS_8 ? Math.min(poolSize, MAX_WORKERS) : poolSize & MAX_WORKERS;
  }
}
