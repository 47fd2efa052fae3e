package dev.pooltune.agent.client;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * The JDK's {@code com.sun.tools.attach.VirtualMachine}. It is called by reflection because a JRE
 * lacks it, and JDK 8 keeps it in {@code tools.jar}, off the class path.
 */
final class AttachApi {
  private static final String CLASS_NAME = "com.sun.tools.attach.VirtualMachine";

  private final Class<?> type;

  private AttachApi(Class<?> type) {
    this.type = type;
  }

  static AttachApi load() throws ClientException {
    Path home = Paths.get(System.getProperty("java.home"));
    Path toolsJar = home.resolveSibling("lib").resolve("tools.jar");
    try {
      ClassLoader loader =
          Files.exists(toolsJar)
              ? new URLClassLoader(new URL[] {toolsJar.toUri().toURL()})
              : ClassLoader.getSystemClassLoader();
      return new AttachApi(Class.forName(CLASS_NAME, true, loader));
    } catch (ClassNotFoundException | IOException e) {
      throw new ClientException(
          "The Java runtime in " + home + " has no attach API. Run this command with a JDK.", e);
    }
  }

  /** Whether the process is among the current user's JVMs that say they can be attached to. */
  boolean lists(int pid) throws ReflectiveOperationException {
    Class<?> descriptor = Class.forName(CLASS_NAME + "Descriptor", true, type.getClassLoader());
    for (Object listed : (List<?>) type.getMethod("list").invoke(null)) {
      if (descriptor.getMethod("id").invoke(listed).equals(Integer.toString(pid))) {
        return true;
      }
    }
    return false;
  }

  Machine attach(int pid) throws ReflectiveOperationException {
    return new Machine(type.getMethod("attach", String.class).invoke(null, Integer.toString(pid)));
  }

  /** One attached JVM. */
  final class Machine {
    private final Object instance;

    private Machine(Object instance) {
      this.instance = instance;
    }

    /** Calls a method of {@code VirtualMachine}. */
    Object invoke(String method, String... arguments) throws ReflectiveOperationException {
      Class<?>[] parameters = new Class<?>[arguments.length];
      Arrays.fill(parameters, String.class);
      return type.getMethod(method, parameters).invoke(instance, (Object[]) arguments);
    }
  }
}
