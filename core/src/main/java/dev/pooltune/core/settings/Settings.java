package dev.pooltune.core.settings;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value for each {@link Setting}. Immutable. A number that a pool lacks is -1. */
public final class Settings {
  /** The queue capacity of a queue without a bound. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  private final int corePoolSize;
  private final int maximumPoolSize;
  private final long keepAliveNanos;
  private final boolean allowCoreThreadTimeOut;
  private final int queueCapacity;
  private final RejectionPolicy rejectionPolicy;
  private final SizeRange autoSize;

  /** The values that a pool itself holds. Only its tuning knows of automatic sizing. */
  public Settings(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveNanos,
      boolean allowCoreThreadTimeOut,
      int queueCapacity,
      RejectionPolicy rejectionPolicy) {
    this(
        corePoolSize,
        maximumPoolSize,
        keepAliveNanos,
        allowCoreThreadTimeOut,
        queueCapacity,
        rejectionPolicy,
        SizeRange.OFF);
  }

  private Settings(
      int corePoolSize,
      int maximumPoolSize,
      long keepAliveNanos,
      boolean allowCoreThreadTimeOut,
      int queueCapacity,
      RejectionPolicy rejectionPolicy,
      SizeRange autoSize) {
    this.autoSize = autoSize;
    this.corePoolSize = corePoolSize;
    this.maximumPoolSize = maximumPoolSize;
    this.keepAliveNanos = keepAliveNanos;
    this.allowCoreThreadTimeOut = allowCoreThreadTimeOut;
    this.queueCapacity = queueCapacity;
    this.rejectionPolicy = rejectionPolicy;
  }

  public int corePoolSize() {
    return corePoolSize;
  }

  public int maximumPoolSize() {
    return maximumPoolSize;
  }

  public long keepAliveNanos() {
    return keepAliveNanos;
  }

  public boolean allowCoreThreadTimeOut() {
    return allowCoreThreadTimeOut;
  }

  public int queueCapacity() {
    return queueCapacity;
  }

  public RejectionPolicy rejectionPolicy() {
    return rejectionPolicy;
  }

  public SizeRange autoSize() {
    return autoSize;
  }

  /** The value of one setting, boxed as its accessor's type. */
  public Object get(Setting setting) {
    switch (setting) {
      case CORE_POOL_SIZE:
        return corePoolSize;
      case MAXIMUM_POOL_SIZE:
        return maximumPoolSize;
      case KEEP_ALIVE_TIME:
        return keepAliveNanos;
      case ALLOW_CORE_THREAD_TIME_OUT:
        return allowCoreThreadTimeOut;
      case QUEUE_CAPACITY:
        return queueCapacity;
      case REJECTION_POLICY:
        return rejectionPolicy;
      case AUTO_SIZE:
        return autoSize;
    }
    throw new AssertionError(setting);
  }

  /** A copy with one value changed. The value has the type that {@link #get} returns. */
  public Settings with(Setting setting, Object value) {
    return new Settings(
        setting == Setting.CORE_POOL_SIZE ? (Integer) value : corePoolSize,
        setting == Setting.MAXIMUM_POOL_SIZE ? (Integer) value : maximumPoolSize,
        setting == Setting.KEEP_ALIVE_TIME ? (Long) value : keepAliveNanos,
        setting == Setting.ALLOW_CORE_THREAD_TIME_OUT ? (Boolean) value : allowCoreThreadTimeOut,
        setting == Setting.QUEUE_CAPACITY ? (Integer) value : queueCapacity,
        setting == Setting.REJECTION_POLICY ? (RejectionPolicy) value : rejectionPolicy,
        setting == Setting.AUTO_SIZE ? (SizeRange) value : autoSize);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof Settings)) {
      return false;
    }
    for (Setting setting : Setting.values()) {
      if (!get(setting).equals(((Settings) object).get(setting))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Objects.hash(corePoolSize, maximumPoolSize, keepAliveNanos, queueCapacity);
  }
}
