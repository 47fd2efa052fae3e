package dev.pooltune.core.jmx;

import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.HostText;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gives a registry's pools their MBeans, once there is a server. Until then it loads no JMX class.
 */
public final class JmxPublisher {
  private final PoolRegistry registry;
  private final boolean withAgentBean;
  private final AtomicInteger published = new AtomicInteger();

  public JmxPublisher(PoolRegistry registry, boolean withAgentBean) {
    this.registry = registry;
    this.withAgentBean = withAgentBean;
  }

  /**
   * Registers all pools with the server, now and from now on. Only the first call counts. It never
   * throws, and waits for no other thread, so the caller may hold any lock.
   */
  public void publishTo(Object mbeanServer) {
    if (published.get() != 0 || !published.compareAndSet(0, 1)) {
      return;
    }
    try {
      BeanServer.publish(mbeanServer, registry, withAgentBean);
    } catch (Throwable e) {
      registry.options().log().warn("Cannot register the MBeans: " + HostText.describe(e));
    }
  }
}
