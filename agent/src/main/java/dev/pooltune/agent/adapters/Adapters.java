package dev.pooltune.agent.adapters;

import dev.pooltune.core.registry.Options;
import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.PooltuneHooks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has the workers of other makers' pools announce their pool, once, as they start.
 *
 * <p>Workers that were running before the agent came are past that point. Their threads mostly lead
 * to the pool. For those that do not, and only in a class that was already loaded, workers also
 * announce it with each task.
 *
 * <p>This is the only class of the package that is loaded until one of those pools is used: the
 * adapters' constants below are copied in by the compiler.
 */
public final class Adapters implements ClassFileTransformer, Consumer<Object> {
  private final Instrumentation instrumentation;
  private final PoolRegistry registry;
  private final Options options;
  private volatile @Nullable PoolFinder finder;

  private Adapters(Instrumentation instrumentation, PoolRegistry registry, Options options) {
    this.instrumentation = instrumentation;
    this.registry = registry;
    this.options = options;
  }

  /** Starts to look for pools, and registers those that have a worker now. Call it once. */
  public static void install(
      Instrumentation instrumentation, PoolRegistry registry, Options options) {
    Adapters adapters = new Adapters(instrumentation, registry, options);
    PooltuneHooks.poolListener = adapters;
    instrumentation.addTransformer(adapters, true);
    boolean poolsMayExist = false;
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (isHooked(loaded.getName())) {
        poolsMayExist = true;
        adapters.adaptLoaded(loaded);
      }
    }
    if (poolsMayExist) {
      adapters.finder().searchThreads();
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> alreadyLoaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (internalName == null
        || !(internalName.startsWith("org/")
            || internalName.startsWith("java/util/concurrent/F"))) {
      return null;
    }
    String name = internalName.replace('/', '.');
    String startMethod = isWorker(name) ? "run" : null;
    String taskMethod = alreadyLoaded == null ? null : taskMethod(name);
    if (startMethod == null && taskMethod == null) {
      return null;
    }
    try {
      return Announcer.addTo(classFile, startMethod, taskMethod);
    } catch (RuntimeException | LinkageError e) {
      options.log().warn("Cannot adapt " + name + ", so its pools stay unmanaged: " + e);
      return null;
    }
  }

  /** Called by a worker, with its pool; by a fork/join worker, with its thread. */
  @Override
  public void accept(Object subject) {
    if (registry.findForeign(subject) == null && !isCarrier(subject)) {
      finder().announced(subject);
    }
  }

  /** Nothing of ours may run on the virtual threads' scheduler: it could wait for one of them. */
  static boolean isCarrier(Object thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  /** Whether each worker of a pool runs an object of this class. */
  static boolean isWorker(String className) {
    switch (className) {
      case TomcatPool.WORKER:
      case JettyPool.WORKER:
      case JBossPool.WORKER:
      case ForkJoinView.WORKER:
        return true;
      default:
        return false;
    }
  }

  /** The method of this class, if any, that a worker calls once for each task. */
  private static @Nullable String taskMethod(String className) {
    switch (className) {
      case TomcatPool.POOL:
        return "beforeExecute";
      case JettyPool.POOL:
        return "runJob";
      case JBossPool.TASK:
        return "run";
      case JBossPool.WORKER:
        return "getOrAddNode"; // In version 2, which has no class for a task.
      default:
        return null;
    }
  }

  private static boolean isHooked(String className) {
    return isWorker(className) || taskMethod(className) != null;
  }

  private void adaptLoaded(Class<?> loaded) {
    try {
      instrumentation.retransformClasses(loaded);
      finder().open(loaded);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
      options.log().warn("Cannot adapt " + loaded.getName() + ", so pools may be missed: " + e);
    }
  }

  private PoolFinder finder() {
    PoolFinder known = finder;
    if (known == null) {
      // Two workers may each make one. The loser only forgets what it has skipped.
      known = new PoolFinder(instrumentation, registry, options);
      finder = known;
    }
    return known;
  }
}
