package dev.pooltune.core;

import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries the builder's choices through {@code ThreadPoolExecutor}'s constructor, in the thread
 * factory's place, where the agent can see them. The agent may be of another version and has its
 * own copy of these classes, so it knows this one by its name and reads it as a {@link Supplier}.
 */
final class PoolLabel implements ThreadFactory, Supplier<@Nullable Object[]> {
  final ThreadFactory factory;
  final @Nullable String name;
  final boolean withMBean;

  /** As the settings file has it; null if it is off. */
  final @Nullable String autoSize;

  PoolLabel(
      ThreadFactory factory, @Nullable String name, boolean withMBean, @Nullable String autoSize) {
    this.autoSize = autoSize;
    this.factory = factory;
    this.name = name;
    this.withMBean = withMBean;
  }

  @Override
  public @Nullable Thread newThread(Runnable worker) {
    return factory.newThread(worker);
  }

  @Override
  public @Nullable Object[] get() {
    return new Object[] {factory, name, withMBean, autoSize};
  }
}
