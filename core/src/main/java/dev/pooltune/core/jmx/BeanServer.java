package dev.pooltune.core.jmx;

import dev.pooltune.core.registry.PoolEntry;
import dev.pooltune.core.registry.PoolListener;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.registry.Publisher;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.RunningJdk;
import java.security.PrivilegedAction;
import java.util.Collections;
import javax.management.InstanceAlreadyExistsException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Registers and unregisters MBeans on the application's threads. It needs no permission of theirs.
 */
final class BeanServer implements Publisher {
  private static final String NEEDS_QUOTES = ",=:\"*?\n\r";

  private final MBeanServer server;
  private final PoolRegistry registry;

  private BeanServer(MBeanServer server, PoolRegistry registry) {
    this.server = server;
    this.registry = registry;
  }

  static void publish(Object mbeanServer, PoolRegistry registry, boolean withAgentBean) {
    BeanServer beans = new BeanServer((MBeanServer) mbeanServer, registry);
    registry.publishWith(beans);
    if (withAgentBean) {
      beans.call(objectName("pooltune:type=Agent"), new AgentBean(registry));
    }
  }

  /**
   * Initializes the classes that a client's first request needs. That request may come when the
   * heap is nearly full, and a class that fails to initialize is lost for good.
   */
  static void warmUp() {
    PoolBeanInfo.attributeNames();
    FindingTable.of(Collections.emptyList());
  }

  static String objectNameOf(String poolName) {
    boolean plain = true;
    for (int index = 0; index < poolName.length(); index++) {
      plain &= NEEDS_QUOTES.indexOf(poolName.charAt(index)) < 0;
    }
    return "pooltune:type=ThreadPool,name=" + (plain ? poolName : ObjectName.quote(poolName));
  }

  @Override
  public @Nullable PoolListener publish(PoolEntry entry) {
    ObjectName name = objectName(objectNameOf(entry.name().toString()));
    PoolBean bean = new PoolBean(entry, name, this, registry);
    return call(name, bean) ? bean : null;
  }

  void unregister(ObjectName name) {
    call(name, null);
  }

  /**
   * Registers a bean, or without one unregisters. Returns false if the name is taken, and throws if
   * the server has failed to do it.
   */
  private boolean call(ObjectName name, @Nullable Object bean) {
    return RunningJdk.privileged(
        new PrivilegedAction<Boolean>() {
          @Override
          public Boolean run() {
            try {
              if (bean == null) {
                server.unregisterMBean(name);
              } else {
                server.registerMBean(bean, name);
              }
            } catch (InstanceAlreadyExistsException e) {
              return false;
            } catch (Throwable e) {
              // A listener's error arrives here although the server has done its part.
              if (server.isRegistered(name) == (bean == null)) {
                throw new IllegalStateException(name + ": " + HostText.describe(e), e);
              }
              registry.options().log().debug(name + ": " + HostText.describe(e));
            }
            return true;
          }
        });
  }

  private static ObjectName objectName(String text) {
    try {
      return new ObjectName(text);
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException(text, e);
    }
  }
}
