package dev.pooltune.core.engine;

import org.jspecify.annotations.Nullable;

/**
 * The {@code ThreadPoolExecutor} that an engine runs, as the engine sees it. A subclass may
 * override anything, so the engine makes these calls where the JDK makes them, and nowhere else.
 */
public interface PoolHost {
  /** Has the pool's thread factory make the thread that will run a worker. */
  WorkerThread newWorkerThread(Runnable worker);

  /** Returns {@link Engine#awaitTask}, by a route that may add stack frames that tools look for. */
  @Nullable Runnable awaitTask();

  void beforeExecute(Thread thread, Runnable task);

  void afterExecute(Runnable task, @Nullable Throwable failure);

  boolean remove(Runnable task);

  void reject(Runnable task);

  /** Whether the rejection handler is none of the JDK's. Calls nothing that can be overridden. */
  boolean hasCustomHandler();

  /** Called with the main lock held, before the run state advances. */
  default void checkShutdownAccess() {}

  /** Called with the main lock held, once an orderly shutdown has begun. */
  default void onShutdown() {}

  /** Called in TIDYING with no lock held, before {@link #terminated}. Never throws. */
  void terminating();

  /** Called with the main lock held. */
  void terminated();

  /** Called with the main lock held, in TERMINATED. */
  default void close() {}

  /** A worker's thread, and its place in the host's own books. */
  interface WorkerThread {
    /** Null if the factory gave none. */
    @Nullable Thread thread();

    void start(Thread thread);

    /** Called with the main lock held. */
    default void added() {}

    /** Called with the main lock held. */
    default void removed() {}
  }
}
