package dev.pooltune.core.engine;

/** The sizes and times that an engine obeys. Whoever writes them has checked them. */
public final class Limits {
  /** The queue limit that leaves the decision to the queue. */
  public static final int NO_QUEUE_LIMIT = Integer.MAX_VALUE;

  public volatile int corePoolSize;
  public volatile int maximumPoolSize;
  public volatile long keepAliveNanos;
  public volatile boolean allowCoreThreadTimeOut;

  /** The length at which {@code execute} treats a host's queue as full. */
  public volatile int queueLimit = NO_QUEUE_LIMIT;

  public Limits(int corePoolSize, int maximumPoolSize, long keepAliveNanos) {
    this.corePoolSize = corePoolSize;
    this.maximumPoolSize = maximumPoolSize;
    this.keepAliveNanos = keepAliveNanos;
  }
}
