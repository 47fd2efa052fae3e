package dev.pooltune.agent;

import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.jdk.ServerRewriter;
import dev.pooltune.core.jmx.JmxPublisher;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.concurrent.PooltuneHooks;
import java.util.function.Consumer;

/**
 * Publishes the MBeans once someone else has created the platform MBean server. Creating it would
 * fix the logging manager and the server's builder for good, which some hosts set inside {@code
 * main}. Until then no JMX class is loaded, so a runtime without JMX needs no special case.
 */
final class ServerWatch implements Consumer<Object> {
  private static final String FACTORY = "java.lang.management.ManagementFactory";

  private final JmxPublisher publisher;

  private ServerWatch(PoolRegistry registry) {
    publisher = new JmxPublisher(registry, true);
  }

  static void install(JdkClasses classes, Instrumentation instrumentation, PoolRegistry registry)
      throws Exception {
    PooltuneHooks.serverListener = new ServerWatch(registry);
    classes.rewriteLast(FACTORY, new ServerRewriter());
    Class<?> factory = classes.loaded(FACTORY);
    if (factory != null) {
      JdkAccess.open(instrumentation, factory, "java.lang.management");
      Field field = factory.getDeclaredField("platformMBeanServer");
      field.setAccessible(true);
      Object server;
      // The lock of getPlatformMBeanServer(): a call that began before the rewrite has ended.
      synchronized (factory) {
        server = field.get(null);
      }
      if (server != null) {
        PooltuneHooks.serverExists(server);
      }
    }
  }

  @Override
  public void accept(Object server) {
    publisher.publishTo(server);
  }
}
