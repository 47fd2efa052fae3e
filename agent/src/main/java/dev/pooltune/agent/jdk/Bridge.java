package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.ClassFiles;
import dev.pooltune.agent.bytecode.JdkAccess;
import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.support.RunningJdk;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.concurrent.Executor;

/**
 * Defines the few classes that the JDK's rewritten code calls, inside {@code java.util.concurrent}.
 * That needs no temporary file and no particular name for the jar, and makes the JVM print nothing.
 */
public final class Bridge {
  private static final String PACKAGE = "java.util.concurrent";
  private static final String[] CLASSES = {
    "PooltuneWatcher",
    "PooltuneEngine",
    "PooltuneHooks",
    "PooltunePoolSlot",
    "PooltuneQueueSlot",
    "PooltuneVirtualTask"
  };

  private Bridge() {}

  /** Skips the classes that an earlier copy of the agent has defined. */
  public static void define(Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    JdkAccess.open(instrumentation, Executor.class, PACKAGE);
    for (String name : CLASSES) {
      try {
        Class.forName(PACKAGE + "." + name, false, null);
      } catch (ClassNotFoundException absent) {
        // The build stores them under another extension, where no class loader will find them.
        byte[] classFile = ClassFiles.resource(Bridge.class, name + ".bridge");
        if (RunningJdk.IS_8) {
          defineWithUnsafe(classFile);
        } else {
          defineWithLookup(classFile);
        }
      }
      // An initializer that failed later, on a full stack, would break every pool's constructor.
      Class.forName(PACKAGE + "." + name, true, null);
    }
  }

  private static void defineWithLookup(byte[] classFile) throws ReflectiveOperationException {
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, Executor.class, MethodHandles.lookup());
    MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, classFile);
  }

  private static void defineWithUnsafe(byte[] classFile) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Object instance = Members.field(unsafe, "theUnsafe").get(null);
    unsafe
        .getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class)
        .invoke(instance, null, classFile, 0, classFile.length, null, null);
  }
}
