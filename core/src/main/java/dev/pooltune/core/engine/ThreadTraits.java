package dev.pooltune.core.engine;

import dev.pooltune.core.support.BareThread;
import dev.pooltune.core.support.RunningJdk;
import java.lang.ref.WeakReference;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * What a new thread inherits from the thread that creates it, remembered so that a worker started
 * by tuning can be like one started by the application. Keeps no class loader or group alive.
 */
public final class ThreadTraits {
  private final WeakReference<@Nullable ClassLoader> contextLoader;
  private final WeakReference<@Nullable ThreadGroup> group;
  private final boolean daemon;
  private final int priority;

  private ThreadTraits(Thread thread) {
    contextLoader = new WeakReference<>(thread.getContextClassLoader());
    group = new WeakReference<>(thread.getThreadGroup());
    daemon = thread.isDaemon();
    priority = thread.getPriority();
  }

  /** Reads a thread's traits, without needing any permission of the caller. */
  public static ThreadTraits of(Thread thread) {
    return RunningJdk.privileged(
        new PrivilegedAction<ThreadTraits>() {
          @Override
          public ThreadTraits run() {
            return new ThreadTraits(thread);
          }
        });
  }

  /** Returns an unstarted thread with these traits, which inherits nothing from the caller. */
  @SuppressWarnings("ThreadPriorityCheck") // The priority is copied, not relied on.
  public Thread newThread(Runnable work, String name) {
    return RunningJdk.privileged(
        () -> {
          Thread thread = BareThread.create(group.get(), work, name);
          thread.setContextClassLoader(contextLoader.get());
          thread.setDaemon(daemon);
          thread.setPriority(priority);
          return thread;
        });
  }
}
