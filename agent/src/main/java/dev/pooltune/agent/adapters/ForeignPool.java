package dev.pooltune.agent.adapters;

import dev.pooltune.core.engine.ThreadTraits;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.Settings;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What all adapters share. A view holds its executor weakly, and nothing else of the host's.
 *
 * <p>A subclass's constructor throws if the executor is of a version that it does not know.
 */
abstract class ForeignPool implements Pool {
  private final WeakReference<Object> executor;
  private final String poolClass;
  private final String workerName;
  private final ThreadTraits workerTraits;

  /** Values that were stored, until the executor's setters have taken them. */
  private final AtomicReference<@Nullable Settings> pending = new AtomicReference<>();

  /** Makes the view of an executor, given one of its workers. */
  ForeignPool(Object executor, Thread worker) {
    this.executor = new WeakReference<>(executor);
    poolClass = executor.getClass().getName();
    workerName = worker.getName();
    workerTraits = ThreadTraits.of(worker);
  }

  /** The values that the executor's getters give. */
  abstract Settings read();

  /** Calls the executor's setters for what differs, and starts workers for any backlog. */
  abstract void write(Settings current, Settings wanted);

  /** What the pool is named after. */
  Origin origin() {
    return Origin.ofThread(workerName);
  }

  @Override
  public String poolClass() {
    return poolClass;
  }

  @Override
  public String workerThreadName() {
    return workerName;
  }

  @Override
  public ThreadTraits submitter() {
    return workerTraits;
  }

  @Override
  public Settings settings() {
    Settings stored = pending.get();
    return stored == null ? read() : stored;
  }

  @Override
  public void store(Settings settings) {
    pending.set(settings);
  }

  @Override
  public synchronized void react(Settings before) {
    Settings wanted = pending.get();
    if (wanted != null) {
      try {
        write(read(), wanted);
      } finally {
        pending.compareAndSet(wanted, null);
      }
    }
  }

  final Object executor() {
    Object known = executor.get();
    if (known == null) {
      throw new IllegalStateException("The pool no longer exists.");
    }
    return known;
  }

  final boolean isCollected() {
    return executor.get() == null;
  }

  final int number(String getter) {
    return (Integer) HostMembers.get(executor(), getter);
  }

  final boolean flag(String getter) {
    return (Boolean) HostMembers.get(executor(), getter);
  }

  final void call(String method, Object... arguments) {
    HostMembers.call(executor(), method, arguments);
  }

  static List<String> classesOf(Collection<?> tasks, int limit) {
    return tasks.stream()
        .limit(limit)
        .map(task -> task.getClass().getName())
        .collect(Collectors.toList());
  }
}
