package dev.pooltune.core.engine;

/** The sizes and times that an engine obeys. Whoever writes them has checked them. */
public final class Limits {
  public volatile int corePoolSize;
  public volatile int maximumPoolSize;
  public volatile long keepAliveNanos;
  public volatile boolean allowCoreThreadTimeOut;

  public Limits(int corePoolSize, int maximumPoolSize, long keepAliveNanos) {
    this.corePoolSize = corePoolSize;
    this.maximumPoolSize = maximumPoolSize;
    this.keepAliveNanos = keepAliveNanos;
  }
}
