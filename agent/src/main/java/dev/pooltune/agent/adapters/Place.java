package dev.pooltune.agent.adapters;

/**
 * The kinds of place at which a library's class is patched. A place is one of these prefixes, and
 * then {@code Class#method}. Where {@code #called} follows, the place is just before each call of
 * that name in the method, and its value is the call's last argument, or else its receiver.
 *
 * <p>The pool is the object whose method it is or, in an inner class, the outer one. A method that
 * is already running when the agent is attached keeps its old code, so choose ones that are called
 * anew for each task.
 */
final class Place {
  /** A worker calls this for each task. Patched only in a class that is older than the agent. */
  static final String WORKS = "works ";

  /** Any thread calls this to use the pool. */
  static final String USES = "uses ";

  /** As FAILS, for a task on any engine, and one that goes on afterwards. */
  static final String CATCHES = "catches ";

  /** The method is given a task for the pool, as its first {@code Runnable}. */
  static final String OFFERS = "offers ";

  /** The pool refuses a task: at the call or, without one, wherever the method throws. */
  static final String REJECTS = "rejects ";

  /** Each {@code Runnable.run} in the method, which may be static, runs a task that was offered. */
  static final String RUNS = "runs ";

  /** The same for tasks that were never offered. */
  static final String RUNS_UNQUEUED = "runsUnqueued ";

  /** The method's first {@code Runnable}, which was offered, starts. ENDS and FAILS must follow. */
  static final String STARTS = "starts ";

  /** The same for work that was never offered: the method's first parameter, of any class. */
  static final String STARTS_UNQUEUED = "startsUnqueued ";

  /** STARTS_UNQUEUED and ENDS in one method. */
  static final String HANDLES = "handles ";

  /** The running task has ended when the method returns. */
  static final String ENDS = "ends ";

  /**
   * The task has ended, with the value or else the method's first {@code Throwable}, unless null.
   */
  static final String FAILS = "fails ";

  /**
   * The view may steer a worker out by replacing the receiver of the call, which has no argument.
   */
  static final String STEERS_RECEIVER = "steersReceiver ";

  /** The same by replacing what the call returns. */
  static final String STEERS_RESULT = "steersResult ";

  /** The call asks the pool, its receiver, for a limit, and the method fails if that is too low. */
  static final String CHECKS_LIMIT = "checksLimit ";

  /** The method is a worker's whole life. {@link Adapter#worker} stands for this place. */
  static final String LIVES = "lives ";

  private Place() {}
}
