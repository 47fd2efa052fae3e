package dev.pooltune.agent;

import dev.pooltune.agent.adapters.Adapters;
import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.jdk.ExecutorTakeover;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.PooltuneHooks;
import java.util.function.IntSupplier;

/**
 * The steps that switch the agent on: the essential ones all or none, and then the searches. The
 * bridge must be defined first.
 */
final class Installation implements IntSupplier {
  private final PoolRegistry registry;

  private Installation(PoolRegistry registry) {
    this.registry = registry;
  }

  /** Returns {@code ok}, or {@code already} if an agent was there before, and the pool count. */
  static String ensure(Options options, Instrumentation instrumentation) throws Exception {
    IntSupplier earlier = PooltuneHooks.poolCount;
    if (earlier != null) {
      options.log().debug("The agent is already installed, and keeps its first options.");
      return "already " + earlier.getAsInt();
    }
    JdkAccess.open(instrumentation, Object.class, "java.lang", "jdk.internal.vm");
    PoolRegistry registry = new PoolRegistry(options);
    JdkClasses classes = new JdkClasses(instrumentation, options.log());
    ExecutorTakeover executors = new ExecutorTakeover(options, registry);
    try {
      ServerWatch.install(classes, instrumentation, registry, options.log());
      executors.install(classes);
      registry.start();
    } catch (Throwable failure) {
      // Classes that were already rewritten stay so, but without listeners they run the JDK's code.
      PooltuneHooks.removeListeners();
      classes.stopRewriting();
      throw failure;
    }
    try {
      Adapters.install(instrumentation, registry, options);
    } catch (Throwable failure) {
      options.log().warn("Web servers' and fork/join pools may be missed: " + failure);
    }
    try {
      executors.findOlderPools(classes);
    } catch (Throwable failure) {
      options.log().warn("Pools that already exist may be missed: " + failure);
    }
    PooltuneHooks.poolCount = new Installation(registry);
    return "ok " + registry.size();
  }

  @Override
  public int getAsInt() {
    return registry.size();
  }
}
