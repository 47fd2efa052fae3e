package dev.pooltune.core.support;

import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Makes threads that take nothing from their creator: no group, context class loader, priority,
 * thread-local or access-control context. Any of them could keep a class loader alive.
 */
public final class BareThread implements PrivilegedAction<Thread> {
  private final @Nullable ThreadGroup group;
  private final Runnable work;
  private final String name;

  private BareThread(@Nullable ThreadGroup group, Runnable work, String name) {
    this.group = group;
    this.work = work;
    this.name = name;
  }

  /** An unstarted daemon thread. Without a group, it is in the root group. */
  @SuppressWarnings("removal")
  public static Thread create(@Nullable ThreadGroup group, Runnable work, String name) {
    BareThread maker = new BareThread(group, work, name);
    return RunningJdk.HAS_SECURITY_MANAGER ? AccessController.doPrivileged(maker) : maker.run();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // It only undoes what was inherited.
  public Thread run() {
    Thread thread;
    try {
      thread = withoutThreadLocals(group == null ? rootGroup() : group);
    } catch (ReflectiveOperationException | IllegalThreadStateException e) {
      if (group == null) {
        throw new IllegalStateException("Cannot make a thread without inherited thread-locals", e);
      }
      // Up to JDK 18 a group can be destroyed, and then takes no more threads.
      return create(null, work, name);
    }
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.setPriority(Thread.NORM_PRIORITY);
    return thread;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }

  private Thread withoutThreadLocals(ThreadGroup parent) throws ReflectiveOperationException {
    try {
      return Thread.class
          .getConstructor(
              ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
          .newInstance(parent, work, name, 0L, false);
    } catch (NoSuchMethodException onJava8) {
      Thread thread = new Thread(parent, work, name);
      Field inherited = Thread.class.getDeclaredField("inheritableThreadLocals");
      inherited.setAccessible(true);
      inherited.set(thread, null);
      return thread;
    }
  }
}
