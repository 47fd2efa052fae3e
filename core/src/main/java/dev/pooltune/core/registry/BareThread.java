package dev.pooltune.core.registry;

import dev.pooltune.core.support.RunningJdk;
import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;

/**
 * Starts a daemon thread that takes nothing from its creator: no group, context class loader,
 * priority, thread-local or access-control context. Any of them could keep a class loader alive.
 */
final class BareThread implements PrivilegedAction<Thread> {
  private final Runnable work;
  private final String name;

  private BareThread(Runnable work, String name) {
    this.work = work;
    this.name = name;
  }

  @SuppressWarnings("removal")
  static Thread start(Runnable work, String name) {
    BareThread starter = new BareThread(work, name);
    return RunningJdk.HAS_SECURITY_MANAGER ? AccessController.doPrivileged(starter) : starter.run();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // It only undoes what was inherited.
  public Thread run() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread;
    try {
      thread = withoutThreadLocals(root);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make a thread without inherited thread-locals", e);
    }
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.setPriority(Thread.NORM_PRIORITY);
    thread.start();
    return thread;
  }

  private Thread withoutThreadLocals(ThreadGroup group) throws ReflectiveOperationException {
    try {
      return Thread.class
          .getConstructor(
              ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
          .newInstance(group, work, name, 0L, false);
    } catch (NoSuchMethodException onJava8) {
      Thread thread = new Thread(group, work, name);
      Field inherited = Thread.class.getDeclaredField("inheritableThreadLocals");
      inherited.setAccessible(true);
      inherited.set(thread, null);
      return thread;
    }
  }
}
