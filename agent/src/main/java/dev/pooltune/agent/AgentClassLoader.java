package dev.pooltune.agent;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.AccessController;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent apart from the host. The JDK's packages are opened to this loader's module alone,
 * and its classes hold every permission, so that our frames on a stack never cost the host one.
 *
 * <p>It reads from a jar that stays open, so the file may be replaced while the host runs. It is no
 * {@code URLClassLoader}, which does much more for each class, and most of our start-up is loading.
 */
public final class AgentClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final ProtectionDomain domain;

  private AgentClassLoader(JarFile jar, URL location) throws IOException {
    super(null);
    Permissions all = new Permissions();
    all.add(new AllPermission());
    this.jar = jar;
    // The agent's MBean shows its package's version. The build relocates this name.
    String version = jar.getManifest().getMainAttributes().getValue("Implementation-Version");
    definePackage("dev.pooltune.core.jmx", null, null, null, null, version, null, null);
    this.domain = new ProtectionDomain(new CodeSource(location, (Certificate[]) null), all);
  }

  /** Runs {@link Installer} in a new loader. */
  @SuppressWarnings("removal")
  public static void install(
      JarFile jar,
      URL location,
      @Nullable String options,
      Instrumentation instrumentation,
      boolean attached)
      throws Exception {
    PrivilegedExceptionAction<Object> installation =
        new PrivilegedExceptionAction<Object>() {
          @Override
          public Object run() throws IOException, ReflectiveOperationException {
            return new AgentClassLoader(jar, location)
                .loadClass("dev.pooltune.agent.Installer")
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

  /** Our own classes never come from the boot loader, whose path may hold the same jar. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.pooltune.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/').concat(".class"));
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] classFile = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(classFile);
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    }
    return defineClass(name, classFile, 0, classFile.length, domain);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(name);
    try {
      return entry == null ? null : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }
}
