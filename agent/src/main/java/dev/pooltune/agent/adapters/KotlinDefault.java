package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.ReadOnlyPool;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * Kotlin's {@code Dispatchers.Default}, read-only. Its scheduler lends the same threads to {@link
 * KotlinIo}, task by task, so both are read from their state and neither counts tasks.
 */
final class KotlinDefault extends ReadOnlyPool {
  static final String PACKAGE = "kotlinx.coroutines.scheduling.";
  static final String POOL = PACKAGE + "CoroutineScheduler";

  KotlinDefault(Object executor, Thread worker) {
    super("kotlin", executor, worker);
  }

  /** The scheduler's threads that are lent to blocking work, or the others. */
  static List<WorkerSnapshot> workersOf(Object scheduler, boolean blocking) {
    Object threads = HostMembers.field(scheduler, "workers");
    List<WorkerSnapshot> workers = new ArrayList<>();
    for (int index = (Integer) HostMembers.get(threads, "currentLength") - 1; index > 0; index--) {
      Thread thread = (Thread) HostMembers.call(threads, "get", index);
      String state = thread == null ? "" : HostMembers.field(thread, "state").toString();
      if (thread != null && state.equals("BLOCKING") == blocking) {
        // A count that always differs, since nothing tells whether the task is still the same.
        workers.add(
            new WorkerSnapshot(
                thread,
                blocking || state.equals("CPU_ACQUIRED"),
                System.nanoTime(),
                null,
                Double.NaN));
      }
    }
    return workers;
  }

  @Override
  public Origin origin() {
    String name = (String) HostMembers.field(executor(), "schedulerName");
    return Origin.named(name.equals("DefaultDispatcher") ? "Dispatchers.Default" : name);
  }

  @Override
  public RunState runState() {
    return isCollected() || (Boolean) get("isTerminated") ? RunState.TERMINATED : RunState.RUNNING;
  }

  @Override
  public List<WorkerSnapshot> workers() {
    return workersOf(executor(), false);
  }

  /** Only so many of the threads may compute at once. */
  @Override
  public int poolSize() {
    return Math.min(workers().size(), settings().corePoolSize());
  }

  @Override
  public int activeCount() {
    return (int) workers().stream().filter(WorkerSnapshot::isBusy).count();
  }

  @Override
  public int queueLength() {
    int length =
        (Integer) HostMembers.get(HostMembers.field(executor(), "globalCpuQueue"), "getSize");
    for (WorkerSnapshot worker : workers()) {
      length +=
          (Integer)
              HostMembers.get(
                  HostMembers.field(worker.thread(), "localQueue"),
                  "getSize$kotlinx_coroutines_core");
    }
    return length;
  }

  @Override
  public Settings settings() {
    int parallelism = (Integer) HostMembers.field(executor(), "corePoolSize");
    return sizes(parallelism, parallelism);
  }

  @Override
  public String whyFixed(Setting setting) {
    return "Kotlin fixes this dispatcher's size at start-up.";
  }
}
