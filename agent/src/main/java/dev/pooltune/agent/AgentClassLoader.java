package dev.pooltune.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AccessController;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.security.PrivilegedExceptionAction;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent apart from the host. The JDK's packages are opened to this loader's module alone,
 * and its classes hold every permission, so that our frames on a stack never cost the host one.
 */
public final class AgentClassLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private AgentClassLoader(URL jar) {
    super(new URL[] {jar}, null);
  }

  /** Runs {@link Installer} in a new loader. */
  @SuppressWarnings("removal")
  public static void install(
      URL jar, @Nullable String options, Instrumentation instrumentation, boolean attached)
      throws Exception {
    PrivilegedExceptionAction<Object> installation =
        new PrivilegedExceptionAction<Object>() {
          @Override
          public Object run() throws ReflectiveOperationException {
            return Class.forName("dev.pooltune.agent.Installer", true, new AgentClassLoader(jar))
                .getMethod("install", String.class, Instrumentation.class, boolean.class)
                .invoke(null, options, instrumentation, attached);
          }
        };
    if (System.getSecurityManager() == null) {
      installation.run();
    } else {
      AccessController.doPrivileged(installation);
    }
  }

  /** Our own classes never come from the parent, whose path may hold the same jar. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.pooltune.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected PermissionCollection getPermissions(CodeSource source) {
    Permissions all = new Permissions();
    all.add(new AllPermission());
    return all;
  }
}
