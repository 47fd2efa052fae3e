package dev.pooltune.agent;

import dev.pooltune.agent.adapters.Adapters;
import dev.pooltune.agent.adapters.SpringFailures;
import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.JdkClasses;
import dev.pooltune.agent.jdk.Bridge;
import dev.pooltune.agent.jdk.ExecutorTakeover;
import dev.pooltune.agent.virtual.VirtualThreads;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.RunningJdk;
import java.lang.instrument.Instrumentation;
import java.util.Properties;
import java.util.concurrent.PooltuneHooks;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the options, installs the agent once, and reports how that went. */
public final class Installer implements IntSupplier {
  private final PoolRegistry registry;

  private Installer(PoolRegistry registry) {
    this.registry = registry;
  }

  /** Called by {@link AgentClassLoader}. */
  public static void install(
      @Nullable String optionText, Instrumentation instrumentation, boolean attached) {
    if (attached) {
      AttachRequest request = AttachRequest.parse(optionText);
      tellAttacher(request, attempt(request.options, instrumentation, true), instrumentation);
    } else {
      attempt(optionText, instrumentation, false);
    }
  }

  @SuppressWarnings("LockOnNonEnclosingClassLiteral")
  private static String attempt(
      @Nullable String optionText, Instrumentation instrumentation, boolean attached) {
    Options options;
    try {
      options = Options.parse(optionText, attached);
    } catch (IllegalArgumentException badOption) {
      return stayOff(Options.defaults(), String.valueOf(badOption.getMessage()));
    }
    try {
      // Each copy of the agent has its own classes, so two can only agree on a lock of the JDK's.
      synchronized (Instrumentation.class) {
        Bridge.define(instrumentation);
        return ensure(options, instrumentation);
      }
    } catch (Throwable failure) {
      return stayOff(options, "Installing failed: " + failure);
    }
  }

  /**
   * Takes the essential steps, all or none, and then searches. The bridge must be defined. Returns
   * {@code ok}, or {@code already} if an agent was there before, and the pool count.
   */
  private static String ensure(Options options, Instrumentation instrumentation) throws Exception {
    IntSupplier earlier = PooltuneHooks.poolCount;
    if (earlier != null) {
      options.log().debug("The agent is already installed, and keeps its first options.");
      return "already " + earlier.getAsInt();
    }
    JdkAccess.open(
        instrumentation, Object.class, "java.lang", "jdk.internal.reflect", "jdk.internal.vm");
    PoolRegistry registry = new PoolRegistry(options);
    JdkClasses classes = new JdkClasses(instrumentation, options.log());
    ExecutorTakeover executors = new ExecutorTakeover(options, registry);
    try {
      ServerWatch.install(classes, instrumentation, registry);
      executors.install(classes);
      registry.start();
    } catch (Throwable failure) {
      // Classes that were already rewritten stay so, but without listeners they run the JDK's code.
      PooltuneHooks.removeListeners();
      classes.stopRewriting();
      throw failure;
    }
    try {
      Adapters.install(instrumentation, registry);
    } catch (Throwable failure) {
      options.log().warn("Web servers' and fork/join pools may be missed: " + failure);
    }
    try {
      SpringFailures.install(instrumentation, options.log());
    } catch (Throwable failure) {
      options.log().warn("The failures that Spring catches may go uncounted: " + failure);
    }
    try {
      if (RunningJdk.HAS_VIRTUAL_THREADS) {
        VirtualThreads.install(classes, instrumentation, registry);
      }
    } catch (Throwable failure) {
      options.log().warn("Virtual threads will not be seen: " + failure);
    }
    try {
      executors.findOlderPools(classes);
    } catch (Throwable failure) {
      options.log().warn("Pools that already exist may be missed: " + failure);
    }
    PooltuneHooks.poolCount = new Installer(registry);
    return "ok " + registry.size();
  }

  @Override
  public int getAsInt() {
    return registry.size();
  }

  private static String stayOff(Options options, String reason) {
    options.log().warn("The agent is off. " + reason);
    return "error " + reason;
  }

  /** The {@code attach} command reads this through the attach API, so no port is needed. */
  private static void tellAttacher(
      AttachRequest request, String outcome, Instrumentation instrumentation) {
    String owner = RunningJdk.IS_8 ? "sun.misc" : "jdk.internal.vm";
    try {
      JdkAccess.open(instrumentation, Object.class, owner);
      Class<?> support = Class.forName(owner + ".VMSupport", true, null);
      Properties properties = (Properties) support.getMethod("getAgentProperties").invoke(null);
      properties.setProperty(request.answerKey, outcome);
    } catch (ReflectiveOperationException | RuntimeException unknownJdk) {
      Options.defaults().log().warn("Could not answer the attach command: " + unknownJdk);
    }
  }
}
