package dev.pooltune.agent.adapters;

import dev.pooltune.agent.bytecode.HostMembers;
import dev.pooltune.agent.jdk.ReadOnlyPool;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kotlin's {@code Dispatchers.IO}, read-only: a queue, and a limit on the threads it borrows. */
final class KotlinIo extends ReadOnlyPool {
  static final String POOL = KotlinDefault.PACKAGE + "DefaultIoScheduler";

  KotlinIo(Object executor, Thread user) {
    super("kotlin", executor, user);
  }

  private Object limiter() {
    return HostMembers.field(executor(), "default");
  }

  @Override
  public Origin origin() {
    return Origin.named("Dispatchers.IO");
  }

  @Override
  public RunState runState() {
    return isCollected() ? RunState.TERMINATED : RunState.RUNNING;
  }

  /** With those of its {@code limitedParallelism} views, which cannot be told apart. */
  @Override
  public List<WorkerSnapshot> workers() {
    try {
      Object lender =
          Class.forName(
                  KotlinDefault.PACKAGE + "DefaultScheduler",
                  true,
                  executor().getClass().getClassLoader())
              .getField("INSTANCE")
              .get(null);
      return KotlinDefault.workersOf(HostMembers.field(lender, "coroutineScheduler"), true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public @Nullable String workerThreadName() {
    return null;
  }

  @Override
  public int poolSize() {
    return activeCount();
  }

  @Override
  public int activeCount() {
    boolean plain = HostMembers.has(limiter(), "runningWorkers", HostMembers.FIELD);
    return (Integer)
        HostMembers.field(limiter(), plain ? "runningWorkers" : "runningWorkers$volatile");
  }

  @Override
  public int queueLength() {
    return (Integer) HostMembers.get(HostMembers.field(limiter(), "queue"), "getSize");
  }

  @Override
  public String queueType() {
    return "kotlinx.coroutines.internal.LockFreeTaskQueue";
  }

  @Override
  public Settings settings() {
    int parallelism = (Integer) HostMembers.field(limiter(), "parallelism");
    return sizes(parallelism, parallelism);
  }

  @Override
  public String whyFixed(Setting setting) {
    return "Kotlin fixes its size at start-up, from kotlinx.coroutines.io.parallelism.";
  }
}
