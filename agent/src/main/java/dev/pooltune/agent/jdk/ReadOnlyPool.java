package dev.pooltune.agent.jdk;

import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The view of a pool that has several queues, and no setter. It does not see rejections. */
public abstract class ReadOnlyPool extends ForeignPool {
  protected ReadOnlyPool(String engine, Object executor, Thread worker) {
    super(engine, executor, worker);
  }

  /** The settings of a pool of which only these two are known. */
  protected static Settings sizes(int core, int maximum) {
    return new Settings(core, maximum, UNKNOWN, false, Settings.UNBOUNDED, RejectionPolicy.ABORT);
  }

  @Override
  public abstract String whyFixed(Setting setting);

  @Override
  protected final void write(Settings current, Settings wanted) {
    throw new UnsupportedOperationException(whyFixed(Setting.CORE_POOL_SIZE));
  }

  @Override
  protected final BlockingQueue<Runnable> queue() {
    return NO_QUEUE;
  }

  @Override
  public String queueType() {
    return "one for each worker";
  }

  @Override
  public final long rejectedTaskCount() {
    return UNKNOWN;
  }

  @Override
  public @Nullable List<String> queuedTaskClasses(int limit) {
    return null;
  }
}
