package dev.pooltune.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's way in. Only this class and {@link AgentClassLoader} are loaded where the host's code
 * lives; everything else runs in that private loader.
 */
public final class PooltuneAgent {
  private PooltuneAgent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    start(options, instrumentation, false);
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    start(options, instrumentation, true);
  }

  /** Never throws: an exception from {@code premain} would abort the JVM. */
  private static void start(
      @Nullable String options, Instrumentation instrumentation, boolean attached) {
    try {
      URL classFile = PooltuneAgent.class.getResource("PooltuneAgent.class");
      URL location = ((JarURLConnection) classFile.openConnection()).getJarFileURL();
      JarFile jar = new JarFile(new File(location.toURI()), /* verify= */ false);
      if (hasSecurityManager()) {
        // The policy knows nothing of us, so the next class comes from the boot class path, which
        // needs no grant. Whoever started or attached the agent has already trusted it that far.
        instrumentation.appendToBootstrapClassLoaderSearch(jar);
      }
      Class.forName("dev.pooltune.agent.AgentClassLoader")
          .getMethod(
              "install",
              JarFile.class,
              URL.class,
              String.class,
              Instrumentation.class,
              boolean.class)
          .invoke(null, jar, location, options, instrumentation, attached);
    } catch (Throwable failure) {
      Throwable cause = failure.getCause() != null ? failure.getCause() : failure;
      System.err.println("pooltune: the agent is off: it could not be loaded: " + cause);
    }
  }

  @SuppressWarnings("removal")
  private static boolean hasSecurityManager() {
    return System.getSecurityManager() != null;
  }
}
