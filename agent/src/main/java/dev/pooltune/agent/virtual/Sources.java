package dev.pooltune.agent.virtual;

import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.Packages;
import dev.pooltune.core.naming.ThreadNames;
import dev.pooltune.core.registry.PoolRegistry;
import dev.pooltune.core.support.RunningJdk;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells which source a new virtual thread belongs to: that of its name's prefix, or else of the
 * place where its factory was made, or else of the place where its kind of task was first started.
 * A stack is read once for each factory and each kind of task, and never for each thread.
 */
final class Sources
    implements IntSupplier,
        IntFunction<BiFunction<@Nullable String, Runnable, Runnable>>,
        BiFunction<@Nullable String, Runnable, Runnable> {
  /** The last of them takes the threads of all further ones. */
  private static final int MOST_SOURCES = 200;

  /** A kind of task with more prefixes has something like a user's name in them. */
  private static final int MOST_PREFIXES = 16;

  /** These work for a pool that has a row already, or are part of the task that forked them. */
  private static final String[] NO_SOURCES = {
    "java.util.concurrent.ThreadPoolExecutor$Worker",
    "org.apache.tomcat.util.threads.ThreadPoolExecutor$Worker",
    "org.eclipse.jetty.util.thread.QueuedThreadPool$Runner",
    "org.jboss.threads.EnhancedQueueExecutor$ThreadBody",
    Callers.STRUCTURED_SCOPE
  };

  private final PoolRegistry registry;
  private final CarrierSearch carriers;
  private final Map<String, VirtualPool> byKey = new ConcurrentHashMap<>();

  /** Number 0 stands for no factory. */
  private final AtomicReferenceArray<VirtualPool> byNumber =
      new AtomicReferenceArray<>(MOST_SOURCES + 1);

  private final AtomicInteger lastNumber = new AtomicInteger();

  /** Each value is stored in its own class, so it keeps no class loader alive. */
  private final ClassValue<TaskKind> kinds =
      new ClassValue<TaskKind>() {
        @Override
        protected TaskKind computeValue(Class<?> type) {
          carriers.expectCarriers();
          return new TaskKind(type);
        }
      };

  Sources(PoolRegistry registry) {
    this.registry = registry;
    carriers = new CarrierSearch(registry);
  }

  /** The number of the source for a factory that is being made, and that gives no names. */
  @Override
  public int getAsInt() {
    return ofCaller().number;
  }

  /** What wraps the tasks of a factory with this number. */
  @Override
  public BiFunction<@Nullable String, Runnable, Runnable> apply(int number) {
    return number == 0
        ? this
        : (name, task) ->
            kinds.get(task.getClass()).isMetered ? byNumber.get(number).wrap(task) : task;
  }

  @Override
  public Runnable apply(@Nullable String threadName, Runnable task) {
    TaskKind kind = kinds.get(task.getClass());
    if (!kind.isMetered) {
      return task;
    } else if (kind.isJdkWrapper) {
      kind = kinds.get(VirtualTask.workIn(task).getClass());
    }
    VirtualPool source = threadName == null ? null : ofName(threadName, kind);
    source = source != null ? source : kind.firstPlace;
    if (source == null) {
      source = ofCaller();
      kind.firstPlace = source;
    }
    return source.wrap(task);
  }

  private @Nullable VirtualPool ofName(String threadName, TaskKind kind) {
    VirtualPool last = kind.lastNamed;
    if (last != null && last.isPrefixOf(threadName)) {
      return last;
    }
    String name = ThreadNames.withoutNumber(ThreadNames.poolName(threadName, false));
    VirtualPool source = byKey.get(name);
    if (source == null && !name.isEmpty() && kind.prefixes.get() < MOST_PREFIXES) {
      kind.prefixes.incrementAndGet();
      source = add(name, threadName);
    }
    kind.lastNamed = source;
    return source;
  }

  private VirtualPool ofCaller() {
    String place = Callers.nearest();
    VirtualPool source = byKey.get(place);
    return source != null ? source : add(place, null);
  }

  /** Two threads may each make the same source. The loser's only uses up a number. */
  private VirtualPool add(String key, @Nullable String threadName) {
    VirtualPool others = byNumber.get(MOST_SOURCES);
    if (others != null) {
      return others;
    }
    int number = Math.min(MOST_SOURCES, lastNumber.incrementAndGet());
    VirtualPool made = RunningJdk.privileged(() -> newSource(number, key, threadName));
    byNumber.compareAndSet(number, null, made);
    byKey.putIfAbsent(key, byNumber.get(number));
    return byKey.getOrDefault(key, made);
  }

  private VirtualPool newSource(int number, String key, @Nullable String threadName) {
    if (number == MOST_SOURCES) {
      return new VirtualPool(registry, number, Origin.named("other-virtual-threads"), null);
    }
    Origin origin = Origin.ofCaller(null, Thread.class);
    return new VirtualPool(
        registry, number, threadName == null ? origin : origin.withName(key), threadName);
  }

  /** What is known of one class of task. It is made on the thread that first starts one. */
  private static final class TaskKind {
    final boolean isJdkWrapper;
    final boolean isMetered;
    final AtomicInteger prefixes = new AtomicInteger();
    volatile @Nullable VirtualPool firstPlace;
    volatile @Nullable VirtualPool lastNamed;

    TaskKind(Class<?> type) {
      isJdkWrapper = Packages.isJdk(type.getName());
      isMetered =
          !Packages.startsWithAny(type.getName(), NO_SOURCES) && (isJdkWrapper || !wrapsWorker());
    }

    /** A pool's factory may put a runnable of its own around the worker. */
    private static boolean wrapsWorker() {
      return Arrays.stream(new Throwable().getStackTrace())
          .filter(frame -> Arrays.asList("<init>", "fork").contains(frame.getMethodName()))
          .anyMatch(frame -> Packages.startsWithAny(frame.getClassName(), NO_SOURCES));
    }
  }
}
