package dev.pooltune.agent.bytecode;

import dev.pooltune.core.support.RunningJdk;
import java.lang.instrument.Instrumentation;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Opens JDK packages to the agent's private module, and to no other. */
public final class JdkAccess {
  private JdkAccess() {}

  /** Opens packages of the module that holds {@code member}. Java 8 has nothing to open. */
  public static void open(Instrumentation instrumentation, Class<?> member, String... packages)
      throws ReflectiveOperationException {
    if (RunningJdk.IS_8) {
      return;
    }
    Map<String, Set<Object>> opens = new HashMap<>();
    for (String name : packages) {
      opens.put(name, Collections.singleton(moduleOf(JdkAccess.class)));
    }
    Object module = moduleOf(member);
    Set<?> noSet = Collections.emptySet();
    Map<?, ?> noMap = Collections.emptyMap();
    Instrumentation.class
        .getMethod(
            "redefineModule",
            module.getClass(),
            Set.class,
            Map.class,
            Map.class,
            Set.class,
            Map.class)
        .invoke(instrumentation, module, noSet, noMap, opens, noSet, noMap);
  }

  private static Object moduleOf(Class<?> type) throws ReflectiveOperationException {
    return Class.class.getMethod("getModule").invoke(type);
  }
}
