package dev.pooltune.agent.adapters;

import dev.pooltune.core.registry.PoolRegistry;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
 * <p>Only this class and {@link Adapter} are loaded until one of those pools is used.
 */
public final class Adapters implements ClassFileTransformer, Consumer<Object> {
  private final Instrumentation instrumentation;
  private final PoolRegistry registry;

  /** By the name of their class, which they leave out. */
  private final Map<String, List<String>> places = new HashMap<>();

  private volatile @Nullable AdaptedPools pools;

  private Adapters(Instrumentation instrumentation, PoolRegistry registry) {
    this.instrumentation = instrumentation;
    this.registry = registry;
    for (Adapter adapter : Adapter.values()) {
      add(Place.LIVES + adapter.worker + "#run");
      for (String place : adapter.places) {
        add(place);
      }
    }
    for (String place : Adapter.SCHEDULER_PLACES) {
      add(place);
    }
  }

  /** Starts to look for pools, and registers those that have a worker now. Call it once. */
  public static void install(Instrumentation instrumentation, PoolRegistry registry) {
    Adapters adapters = new Adapters(instrumentation, registry);
    PooltuneHooks.poolListener = adapters;
    instrumentation.addTransformer(adapters, true);
    boolean poolsMayExist = false;
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (adapters.places.containsKey(Adapter.unshaded(loaded.getName()))) {
        poolsMayExist = true;
        adapters.adaptLoaded(loaded);
      }
    }
    if (poolsMayExist) {
      adapters.pools().searchThreads();
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> alreadyLoaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (internalName == null) {
      return null;
    }
    try {
      List<String> inClass = places.get(Adapter.unshaded(internalName.replace('/', '.')));
      if (inClass != null && PooltuneHooks.useListener == null) {
        PooltuneHooks.useListener = new UseListener();
      }
      return inClass == null
          ? null
          : new Announcer(internalName, inClass, alreadyLoaded != null).applyTo(classFile);
    } catch (RuntimeException | LinkageError e) {
      registry.skipLibrary("Cannot adapt " + internalName + ", so its pools stay unmanaged: " + e);
      return null;
    }
  }

  private void add(String place) {
    int start = place.indexOf(' ') + 1;
    int end = place.indexOf('#');
    String className = place.substring(start, end);
    List<String> inClass = places.getOrDefault(className, new ArrayList<>());
    inClass.add(place.substring(0, start) + place.substring(end + 1));
    places.put(className, inClass);
  }

  /** Called by a worker, with its pool; by a fork/join worker, with its thread. */
  @Override
  public void accept(Object subject) {
    if (!isCarrier(subject)) {
      pools().seen(subject);
    }
  }

  /** Nothing of ours may run on the virtual threads' scheduler: it could wait for one of them. */
  static boolean isCarrier(Object thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  private void adaptLoaded(Class<?> loaded) {
    try {
      instrumentation.retransformClasses(loaded);
      pools().open(loaded);
    } catch (Exception | LinkageError e) {
      registry
          .options()
          .log()
          .warn("Cannot adapt " + loaded.getName() + ", so pools may be missed: " + e);
    }
  }

  private AdaptedPools pools() {
    AdaptedPools known = pools;
    if (known == null) {
      // Two workers may each make one. The loser only forgets what it has skipped.
      known = new AdaptedPools(instrumentation, registry);
      PooltuneHooks.limitListener = known::beforeLimitCheck;
      pools = known;
    }
    return known;
  }

  private final class UseListener implements Consumer<Object> {
    @Override
    public void accept(Object subject) {
      pools().used(subject);
    }
  }
}
