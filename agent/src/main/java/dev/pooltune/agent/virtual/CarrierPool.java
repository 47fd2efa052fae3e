package dev.pooltune.agent.virtual;

import dev.pooltune.agent.jdk.ForeignPool;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.naming.Packages;
import dev.pooltune.core.profile.Continuations;
import dev.pooltune.core.profile.Threads;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler of virtual threads, read-only. A carrier's task is the thread that it has mounted,
 * and the queue is the threads that are ready to run.
 */
final class CarrierPool extends ForeignPool {
  private static final String READ_ONLY =
      "The number of carriers is set by -Djdk.virtualThreadScheduler.parallelism.";

  CarrierPool(Thread carrier) {
    super("carriers", ((ForkJoinWorkerThread) carrier).getPool(), carrier);
  }

  static List<Thread> carriers() {
    List<Thread> threads = new ArrayList<>(Arrays.asList(Threads.live()));
    threads.removeIf(thread -> !Packages.isCarrier(thread));
    return threads;
  }

  ForkJoinPool scheduler() {
    return (ForkJoinPool) executor();
  }

  @Override
  public Origin origin() {
    return Origin.named("virtual-thread-carriers");
  }

  @Override
  public int poolSize() {
    return scheduler().getPoolSize();
  }

  @Override
  public int activeCount() {
    return scheduler().getActiveThreadCount();
  }

  @Override
  public int queueLength() {
    long ready = scheduler().getQueuedSubmissionCount() + scheduler().getQueuedTaskCount();
    return (int) Math.min(Integer.MAX_VALUE, ready);
  }

  @Override
  public List<WorkerSnapshot> workers() {
    List<WorkerSnapshot> busy = new ArrayList<>();
    for (Thread carrier : activeCount() == 0 ? new ArrayList<Thread>() : carriers()) {
      Thread mounted = Continuations.mountedOn(carrier);
      if (mounted != null) {
        // The id stands in for a count of tasks: it too changes when the task does.
        busy.add(new WorkerSnapshot(carrier, true, mounted.getId(), null, Double.NaN));
      }
    }
    return busy;
  }

  @Override
  public Settings settings() {
    int carriers = scheduler().getParallelism();
    return new Settings(
        carriers, UNKNOWN, UNKNOWN, true, Settings.UNBOUNDED, RejectionPolicy.ABORT);
  }

  @Override
  public String queueType() {
    return "threads ready to run";
  }

  @Override
  public String whyFixed(Setting setting) {
    return READ_ONLY;
  }

  @Override
  protected BlockingQueue<Runnable> queue() {
    return NO_QUEUE;
  }

  @Override
  protected void write(Settings current, Settings wanted) {
    throw new UnsupportedOperationException(READ_ONLY);
  }

  @Override
  public @Nullable List<String> queuedTaskClasses(int limit) {
    return null;
  }
}
