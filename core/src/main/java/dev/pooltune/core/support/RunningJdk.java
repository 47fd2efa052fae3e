package dev.pooltune.core.support;

import java.security.AccessController;
import java.security.PrivilegedAction;

/** Where the JDKs' pools differ in what an application can see, ours follows the running one. */
public final class RunningJdk {
  private static final String VERSION = System.getProperty("java.specification.version");

  public static final boolean IS_8 = VERSION.equals("1.8");

  /** Whether this JDK can have one, and gives threads an access-control context. */
  public static final boolean HAS_SECURITY_MANAGER = IS_8 || Integer.parseInt(VERSION) < 24;

  public static final boolean HAS_VIRTUAL_THREADS = !IS_8 && Integer.parseInt(VERSION) >= 21;

  private RunningJdk() {}

  /** Runs an action with our own permissions, whatever those of the application that called. */
  @SuppressWarnings("removal")
  public static <T> T privileged(PrivilegedAction<T> action) {
    return HAS_SECURITY_MANAGER && System.getSecurityManager() != null
        ? AccessController.doPrivileged(action)
        : action.run();
  }

  /** Whether a thread from the factory is refused before the pool counts it as its own. */
  public static boolean refuses(Thread thread) {
    return IS_8 ? thread.isAlive() : thread.getState() != Thread.State.NEW;
  }
}
