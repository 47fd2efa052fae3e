package dev.pooltune.core;

import dev.pooltune.core.jmx.JmxPublisher;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.management.ManagementFactory;

/** What the library's pools share in one class loader. */
final class Library {
  /** Pools without an MBean still need the setters' rules. It is never started or published. */
  private static final PoolRegistry UNLISTED = new PoolRegistry(Options.defaults());

  private Library() {}

  /**
   * Whether the agent is in this JVM. It then runs and manages the library's pools like any other,
   * so that each has one MBean and obeys the agent's options.
   */
  static boolean agentIsInstalled() {
    try {
      return Class.forName("java.util.concurrent.PooltuneHooks", true, null)
              .getField("poolCount")
              .get(null)
          != null;
    } catch (ReflectiveOperationException absent) {
      return false;
    }
  }

  static PoolRegistry registry(boolean withMBean) {
    return withMBean ? Published.REGISTRY : UNLISTED;
  }

  static void createMBeanServer() {
    ManagementFactory.getPlatformMBeanServer();
  }

  /** Holds back our thread and the MBean server until a pool wants an MBean. */
  private static final class Published {
    static final PoolRegistry REGISTRY = new PoolRegistry(Options.defaults());

    static {
      REGISTRY.startOnDemand();
      new JmxPublisher(REGISTRY, false).publishTo(ManagementFactory.getPlatformMBeanServer());
    }
  }
}
