package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.ProfileReport;
import dev.pooltune.core.naming.ThreadNames;
import dev.pooltune.core.profile.Profiler;
import dev.pooltune.core.profile.Sampler;
import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.stats.WorkerSnapshot;
import dev.pooltune.core.support.Glob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The platform threads that work for no listed pool, grouped by name. Nothing is read or kept until
 * an operator asks.
 */
public final class OtherThreads {
  private final PoolRegistry registry;

  /** By group. Guarded by this. */
  private final Map<String, Profiler> profilers = new HashMap<>();

  public OtherThreads(PoolRegistry registry) {
    this.registry = registry;
  }

  /** Each group's name, its threads, and the CPU time that they have used so far, or NaN. */
  public List<Map<String, Object>> rows() {
    Threads jvm = registry.neighbourhood().sampler.threads;
    List<Map<String, Object>> rows = new ArrayList<>();
    groups()
        .forEach(
            (name, threads) -> {
              Map<String, Object> row = new HashMap<>();
              row.put("name", name);
              row.put("threads", threads.size());
              row.put("cpuMillis", threads.stream().mapToDouble(jvm::cpuMillis).sum());
              rows.add(row);
            });
    return rows;
  }

  /** What a group was seen doing since a client began to ask. Sampling goes on for a while. */
  public Map<String, Object> profile(String group) {
    List<WorkerSnapshot> workers = new ArrayList<>();
    for (Thread thread : groups().getOrDefault(group, Collections.emptyList())) {
      workers.add(new WorkerSnapshot(thread, true, 0, null, Double.NaN));
    }
    if (workers.isEmpty()) {
      throw new IllegalArgumentException("No thread outside a pool is named " + group + ".");
    }
    Sampler sampler = registry.neighbourhood().sampler;
    long now = System.nanoTime();
    synchronized (this) {
      profilers.values().removeIf(profiler -> !profiler.isWanted(now));
      Profiler profiler = profilers.computeIfAbsent(group, name -> new Profiler(sampler));
      return new ProfileReport(profiler.ask(workers, now)).data();
    }
  }

  private Map<String, List<Thread>> groups() {
    // Before the pools are read, or a worker that started meanwhile would seem to be in none.
    List<Thread> others = new ArrayList<>(Arrays.asList(Threads.live()));
    Set<Long> workers = new HashSet<>();
    for (ManagedPool pool : registry.listedPools()) {
      List<WorkerSnapshot> seen = workersOf(pool);
      String pattern = pool.entry().threadPattern();
      if (seen != null) {
        seen.forEach(worker -> workers.add(worker.thread().getId()));
      } else if (pattern != null) {
        others.removeIf(thread -> Glob.matches(pattern, thread.getName()));
      }
    }
    Map<String, List<Thread>> groups = new TreeMap<>();
    for (Thread thread : others) {
      if (!workers.contains(thread.getId())) {
        String name = ThreadNames.group(thread.getName());
        groups.computeIfAbsent(name, first -> new ArrayList<>()).add(thread);
      }
    }
    return groups;
  }

  private static @Nullable List<WorkerSnapshot> workersOf(ManagedPool pool) {
    try {
      return pool.reader().readWithoutQueue().workers;
    } catch (RuntimeException noAnswer) {
      return null;
    }
  }
}
