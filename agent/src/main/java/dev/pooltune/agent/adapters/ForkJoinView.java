package dev.pooltune.agent.adapters;

import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.naming.Origin;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.concurrent.ForkJoinPool;

/** A {@link ForkJoinPool}, read-only. Its parallelism shows as the core size. */
final class ForkJoinView extends ForeignPool {
  static final String WORKER = "java.util.concurrent.ForkJoinWorkerThread";

  private static final String READ_ONLY = "A ForkJoinPool cannot be tuned here.";

  ForkJoinView(ForkJoinPool executor, Thread worker) {
    super(executor, worker);
  }

  /** The number in a default name depends on how many pools were made before. */
  @Override
  Origin origin() {
    String thread = workerThreadName();
    if (thread.startsWith("ForkJoinPool.commonPool-")) {
      return Origin.named("ForkJoinPool.commonPool");
    }
    return thread.startsWith("ForkJoinPool-") ? Origin.named("ForkJoinPool") : super.origin();
  }

  @Override
  public String engine() {
    return "forkjoin";
  }

  @Override
  public String queueType() {
    return "work stealing";
  }

  @Override
  public QueueKind queueKind() {
    return QueueKind.FIXED;
  }

  @Override
  public RunState runState() {
    return isCollected() ? RunState.TERMINATED : JdkStylePool.runStateOf(pool());
  }

  @Override
  public int poolSize() {
    return pool().getPoolSize();
  }

  @Override
  public int activeCount() {
    return pool().getActiveThreadCount();
  }

  @Override
  public int queueLength() {
    return (int) Math.min(Integer.MAX_VALUE, pool().getQueuedTaskCount() + backlog());
  }

  /** Forked tasks wait in their workers' queues by design, so only submissions count. */
  @Override
  public int backlog() {
    return pool().getQueuedSubmissionCount();
  }

  @Override
  public String whyFixed(Setting setting) {
    return READ_ONLY;
  }

  @Override
  Settings read() {
    return new Settings(
        pool().getParallelism(), UNKNOWN, UNKNOWN, true, Settings.UNBOUNDED, RejectionPolicy.ABORT);
  }

  @Override
  void write(Settings current, Settings wanted) {
    if (!current.equals(wanted)) {
      throw new UnsupportedOperationException(READ_ONLY);
    }
  }

  private ForkJoinPool pool() {
    return (ForkJoinPool) executor();
  }
}
