package dev.pooltune.core.engine;

/** The stages of a pool's life. They only advance. */
public enum RunState {
  /** Accepts tasks and runs them. */
  RUNNING(0),
  /** Accepts no task, and finishes the queue. */
  SHUTDOWN(1),
  /** Accepts no task, has given the queue back and has interrupted its workers. */
  STOP(2),
  /** Has no worker left, and is running {@code terminated()}. */
  TIDYING(3),
  /** {@code terminated()} has returned. */
  TERMINATED(4);

  private final int code;

  RunState(int code) {
    this.code = code;
  }

  /** The state as a number that can be plotted, 0 to 4. */
  public int code() {
    return code;
  }
}
