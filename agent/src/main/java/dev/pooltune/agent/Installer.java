package dev.pooltune.agent;

import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.jdk.Bridge;
import dev.pooltune.core.registry.Options;
import dev.pooltune.core.support.RunningJdk;
import java.lang.instrument.Instrumentation;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads the options, installs the agent once, and reports how that went. */
public final class Installer {
  private Installer() {}

  /** Called by {@link AgentClassLoader}. */
  public static void install(
      @Nullable String optionText, Instrumentation instrumentation, boolean attached) {
    String outcome = attempt(optionText, instrumentation, attached);
    if (attached) {
      tellAttacher(outcome, instrumentation);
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
        return Installation.ensure(options, instrumentation);
      }
    } catch (Throwable failure) {
      return stayOff(options, "Installing failed: " + failure);
    }
  }

  private static String stayOff(Options options, String reason) {
    options.log().warn("The agent is off. " + reason);
    return "error " + reason;
  }

  /** The {@code attach} command reads this through the attach API, so no port is needed. */
  private static void tellAttacher(String outcome, Instrumentation instrumentation) {
    String owner = RunningJdk.IS_8 ? "sun.misc" : "jdk.internal.vm";
    try {
      JdkAccess.open(instrumentation, Object.class, owner);
      Class<?> support = Class.forName(owner + ".VMSupport", true, null);
      Properties properties = (Properties) support.getMethod("getAgentProperties").invoke(null);
      properties.setProperty("pooltune.attach", outcome);
    } catch (ReflectiveOperationException | RuntimeException unknownJdk) {
      Options.defaults().log().warn("Could not answer the attach command: " + unknownJdk);
    }
  }
}
