package dev.pooltune.core.jmx;

import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.Headroom;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.RunningJdk;
import java.security.PrivilegedAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a registry's pools their MBeans, once there is a server. Until then it loads no JMX class.
 * If memory is short then, or publishing fails, it tries again each second as a job of its own.
 */
public final class JmxPublisher implements Runnable, BooleanSupplier {
  private static final int UNPUBLISHED = 0;
  private static final int PUBLISHING = 1;
  private static final int PUBLISHED = 2;
  private static final int WARMED_UP = 3;

  private final PoolRegistry registry;
  private final boolean withAgentBean;
  private final AtomicInteger state = new AtomicInteger(UNPUBLISHED);
  private volatile @Nullable Object server;
  private volatile boolean warned;

  public JmxPublisher(PoolRegistry registry, boolean withAgentBean) {
    this.registry = registry;
    this.withAgentBean = withAgentBean;
    registry.scheduler().repeat(this, PoolRegistry.TICK_NANOS, this);
  }

  /**
   * Registers all pools with the server, now and from now on. Only the first call counts. It never
   * throws, and waits for no lock of the host's, so the caller may hold any.
   */
  public void publishTo(Object mbeanServer) {
    if (server == null) {
      server = mbeanServer;
      publish();
    }
  }

  @Override
  public boolean getAsBoolean() {
    return server != null && state.get() != WARMED_UP;
  }

  @Override
  public void run() {
    publish();
    // Tried only once: a job that stays wanted keeps our threads, and so the class loader, alive.
    if (state.compareAndSet(PUBLISHED, WARMED_UP)) {
      BeanServer.warmUp();
    }
  }

  private void publish() {
    Object known = server;
    if (known == null || !state.compareAndSet(UNPUBLISHED, PUBLISHING)) {
      return;
    }
    boolean published = false;
    try {
      if (Headroom.exists()) {
        RunningJdk.privileged(
            new PrivilegedAction<@Nullable Void>() {
              @Override
              public @Nullable Void run() {
                BeanServer.publish(known, registry, withAgentBean);
                return null;
              }
            });
        published = true;
      }
    } catch (Throwable e) {
      warnOnce(e);
    } finally {
      state.set(published ? PUBLISHED : UNPUBLISHED);
    }
  }

  private void warnOnce(Throwable failure) {
    try {
      if (!warned) {
        warned = true;
        registry.options().log().warn("Cannot register the MBeans: " + HostText.describe(failure));
      }
    } catch (VirtualMachineError noRoomToSaySo) {
      // The caller is the host's thread.
    }
  }
}
