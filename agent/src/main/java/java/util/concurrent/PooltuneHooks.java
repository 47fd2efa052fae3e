package java.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where rewritten classes call the agent.
 *
 * <p>The classes in this folder are the bridge: the agent defines them in the JDK's own package,
 * which every class loader can see. They may refer only to the JDK and to each other. While a field
 * here is null its hook does nothing, so a rewritten class behaves as it always did.
 */
public final class PooltuneHooks {
  // What a thread of another engine can report, each with the value that comes with it.

  /** It works for this pool. */
  public static final int WORKS = 0;

  /** It starts this task, which was offered to its pool. */
  public static final int STARTS = 1;

  /** It starts this task, which it has come across itself. */
  public static final int STARTS_UNQUEUED = 2;

  /** This task has ended; with null, whichever was running. */
  public static final int ENDS = 3;

  /** Its task has ended with this exception; with null, without one. */
  public static final int FAILS = 4;

  /** It works for its pool no longer. No value. */
  public static final int LEAVES = 5;

  /** This pool has refused the task that the thread offered. */
  public static final int REJECTS = 6;

  /** Told of each of those. */
  public static volatile @Nullable ObjIntConsumer<@Nullable Object> taskListener;

  /** Told of a pool on another engine, and a task that it is being offered. */
  public static volatile @Nullable BiConsumer<Object, Object> offerListener;

  /** Replaces what a worker's loop goes by as it looks for a task, so that it leaves instead. */
  public static volatile @Nullable UnaryOperator<Object> steering;

  /** Set last of all, so it also tells a second agent, and the library, that we are installed. */
  public static volatile @Nullable IntSupplier poolCount;

  /** Told of each {@link ThreadPoolExecutor} as its constructor ends. */
  public static volatile @Nullable Consumer<Object> constructorListener;

  /** Told of the pools of other makers, by their workers. */
  public static volatile @Nullable Consumer<Object> poolListener;

  /** Told of such a pool by a thread that uses it, and is not its worker. */
  public static volatile @Nullable Consumer<Object> useListener;

  /** Told of such a pool just before its library checks that its limits suffice. */
  public static volatile @Nullable Consumer<Object> limitListener;

  /** Told of a failure that a framework catches inside a task. */
  public static volatile @Nullable Consumer<Object> failureListener;

  /** Told of the platform MBean server each time that someone asks for it. */
  public static volatile @Nullable Consumer<Object> serverListener;

  /** Told by the workers of each pool that is older than the agent, before they take a task. */
  public static volatile @Nullable Consumer<Object> olderPoolListener;

  /** Finds the watcher of a pool that is older than the agent, and so has no slot to hold it. */
  public static volatile @Nullable Function<Object, @Nullable PooltuneWatcher> olderPoolWatchers;

  /** Gives a number to the source that a factory of unnamed virtual threads belongs to. */
  public static volatile @Nullable IntSupplier virtualSourceNumbers;

  /** By such a number, or 0: what wraps a virtual thread's task, given the thread's name. */
  public static volatile @Nullable IntFunction<BiFunction<@Nullable String, Runnable, Runnable>>
      virtualSources;

  /** How many of Jetty's sources of virtual threads have a limit. */
  public static final AtomicInteger limitedJettySources = new AtomicInteger();

  private PooltuneHooks() {}

  public static void removeListeners() {
    constructorListener = null;
    taskListener = null;
    offerListener = null;
    steering = null;
    poolListener = null;
    useListener = null;
    limitListener = null;
    failureListener = null;
    serverListener = null;
    olderPoolListener = null;
    olderPoolWatchers = null;
  }

  public static void constructed(Object pool) {
    tell(constructorListener, pool);
  }

  public static void seen(Object pool) {
    tell(poolListener, pool);
  }

  public static void report(@Nullable Object value, int event) {
    ObjIntConsumer<@Nullable Object> listener = taskListener;
    if (listener != null) {
      try {
        listener.accept(value, event);
      } catch (Throwable ignored) {
        // A measurement that fails is left out.
      }
    }
  }

  public static void offered(@Nullable Object task, @Nullable Object pool) {
    BiConsumer<Object, Object> listener = offerListener;
    if (listener != null && task != null && pool != null) {
      try {
        listener.accept(pool, task);
      } catch (Throwable ignored) {
        // A measurement that fails is left out.
      }
    }
  }

  public static @Nullable Object steer(@Nullable Object value) {
    UnaryOperator<Object> steerer = steering;
    try {
      return steerer == null || value == null ? value : steerer.apply(value);
    } catch (Throwable ignored) {
      return value;
    }
  }

  /** Takes the place of an engine's own {@code task.run()}. */
  public static void run(Runnable task, int startEvent) {
    report(task, startEvent);
    try {
      task.run();
    } catch (Throwable failure) {
      report(failure, FAILS);
      throw failure;
    }
    report(task, ENDS);
  }

  public static void used(Object pool) {
    tell(useListener, pool);
  }

  public static void checkingLimit(Object pool) {
    tell(limitListener, pool);
  }

  public static void caught(Throwable failure) {
    tell(failureListener, failure);
  }

  public static void serverExists(Object server) {
    tell(serverListener, server);
  }

  public static boolean isJettyLimited() {
    return limitedJettySources.get() > 0;
  }

  public static int virtualFactory(@Nullable String name, int characteristics) {
    IntSupplier numbers = virtualSourceNumbers;
    try {
      return numbers == null || name != null
          ? characteristics
          : characteristics | (numbers.getAsInt() << Short.SIZE);
    } catch (Throwable noRoom) {
      return characteristics;
    }
  }

  public static Runnable virtualTask(@Nullable String name, int characteristics, Runnable task) {
    IntFunction<BiFunction<@Nullable String, Runnable, Runnable>> sources = virtualSources;
    try {
      return sources == null
          ? task
          : sources.apply(characteristics >>> Short.SIZE).apply(name, task);
    } catch (Throwable noRoom) {
      return task;
    }
  }

  static void tell(@Nullable Consumer<Object> listener, Object subject) {
    if (listener != null) {
      try {
        listener.accept(subject);
      } catch (Throwable ignored) {
        // Listeners report their own faults. What is left, such as a full stack, is not the host's.
      }
    }
  }
}
