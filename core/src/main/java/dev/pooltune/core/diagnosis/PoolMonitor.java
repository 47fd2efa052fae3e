package dev.pooltune.core.diagnosis;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.stats.DeadTask;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches one pool, and says what is wrong with it.
 *
 * <p>One thread calls {@link #tick}. Every other method never waits for it, and may be called from
 * any thread at any time. A monitor keeps no thread, task or other object of the host. It is under
 * 100 bytes until its pool is used, and gives most memory back after an idle minute.
 */
public final class PoolMonitor {
  private static final long TICK_NANOS = 1_000_000_000;

  private final Pool pool;
  private final boolean singleThreaded;
  private volatile List<Finding> findings = Collections.emptyList();
  private volatile @Nullable Activity activity;
  private volatile int longestQueueSeen;

  @GuardedBy("this")
  private boolean closed;

  // Only the thread that ticks uses these.
  private @Nullable Totals lastGauges;
  private @Nullable Norms norms;
  private @Nullable Finding lastLeak;
  private boolean hasDeadTask;
  private long watchedSinceNanos;
  private long lastTickNanos;

  /**
   * Calls nothing on the pool, which may still be under construction.
   *
   * @param singleThreaded whether the pool promises one task at a time, and so must not grow
   */
  public PoolMonitor(Pool pool, boolean singleThreaded) {
    this.pool = pool;
    this.singleThreaded = singleThreaded;
  }

  /**
   * Looks at the pool. Call it once a second.
   *
   * @param leak the {@link LeakDetector}'s finding for the pool's creation site
   */
  public void tick(long nowNanos, @Nullable Finding leak, FindingListener listener) {
    Totals before = lastGauges == null ? firstGauges(nowNanos) : lastGauges;
    lastGauges = before;
    Activity current = activity;
    boolean idle = (current == null || !current.foundTrouble()) && before.isStillIdle(pool);
    if (idle && current != null) {
      current.rest(before, nowNanos);
      // A scheduled pool is idle however many tasks wait for their time.
      longestQueueSeen = Math.max(longestQueueSeen, pool.queueLength());
      activity = current.isOver() ? null : current;
    }
    if (idle && leak == lastLeak && !hasDeadTask) {
      lastTickNanos = nowNanos;
      return;
    }
    List<Finding> found = new ArrayList<>();
    if (!idle) {
      examine(before, nowNanos, found);
    }
    lastTickNanos = nowNanos;
    hasDeadTask = findDeadTasks(found);
    lastLeak = leak;
    if (leak != null) {
      found.add(leak);
    }
    publish(found, listener);
  }

  /** The pool has terminated: ends its findings, and lets none begin. Idempotent. */
  public void close(FindingListener listener) {
    synchronized (this) {
      closed = true;
    }
    publish(Collections.emptyList(), listener);
  }

  /** {@code OK}, or a line for each finding. */
  public String diagnosis() {
    List<Finding> current = findings;
    return current.isEmpty()
        ? "OK"
        : current.stream().map(Finding::toString).collect(Collectors.joining("\n"));
  }

  public List<Finding> findings() {
    return findings;
  }

  public boolean healthy() {
    return findings.isEmpty();
  }

  /** The tasks completed a second, over the last minute; NaN if the pool does not count them. */
  public double tasksPerSecond() {
    if (pool.completedTaskCount() == Pool.UNKNOWN) {
      return Double.NaN;
    }
    Activity current = activity;
    return current == null ? 0 : current.tasksPerSecond();
  }

  /** The share of its workers' time that the pool used over the last minute, from 0 to 1. */
  public double utilization() {
    if (pool.activeCount() == Pool.UNKNOWN) {
      return Double.NaN;
    }
    Activity current = activity;
    return current == null ? 0 : current.utilization();
  }

  /** How long the oldest task of the backlog has waited, at least; NaN if that is unknown. */
  public double oldestQueuedMillis() {
    return oldestQueuedMillis(System.nanoTime());
  }

  double oldestQueuedMillis(long nowNanos) {
    double measured = pool.oldestQueuedMillis();
    if (!Double.isNaN(measured) || pool.completedTaskCount() == Pool.UNKNOWN) {
      return measured;
    }
    Activity current = activity;
    return current == null || pool.backlog() <= 0 ? 0 : current.oldestQueuedMillis(nowNanos);
  }

  /** How long the longest running task has run, at least; NaN if the workers cannot be seen. */
  public double longestRunningTaskMillis() {
    return longestRunningTaskMillis(System.nanoTime());
  }

  double longestRunningTaskMillis(long nowNanos) {
    List<WorkerSnapshot> workers = pool.workers();
    if (workers == null) {
      return Double.NaN;
    }
    TaskAges ages = ages();
    return workers.stream()
        .filter(WorkerSnapshot::isBusy)
        .mapToDouble(worker -> ages.millis(worker, nowNanos))
        .max()
        .orElse(0);
  }

  /** The longest that the queue has been, as far as the pool or a tick saw it. */
  public int largestQueueLength() {
    int seen = Math.max(pool.largestQueueLength(), pool.queueLength());
    return seen == Pool.UNKNOWN ? Pool.UNKNOWN : Math.max(seen, longestQueueSeen);
  }

  /** The workers that the recent load needs, or {@link Pool#UNKNOWN}. */
  public int suggestedPoolSize() {
    Activity current = activity;
    return current == null ? Pool.UNKNOWN : current.suggestedPoolSize();
  }

  /** Each busy worker's thread, task, time so far and stack, the longest running first. */
  public String[] runningTasks() {
    return TaskListing.running(pool, ages(), System.nanoTime());
  }

  /** How many tasks of each class are queued, the most frequent first. */
  public String[] queuedTasks() {
    return TaskListing.queued(pool);
  }

  private Totals firstGauges(long nowNanos) {
    watchedSinceNanos = nowNanos - TICK_NANOS;
    lastTickNanos = watchedSinceNanos;
    // A pool that is not on our engine may have worked for days before it was found.
    long completedEarlier = pool.runTimes() == null ? pool.completedTaskCount() : 0;
    return completedEarlier > 0 ? new Totals(completedEarlier) : Totals.NEW_POOL;
  }

  private void examine(Totals before, long nowNanos, List<Finding> found) {
    Activity current = activity;
    if (current == null) {
      norms = norms == null ? new Norms() : norms;
      current = new Activity(pool, singleThreaded, norms, watchedSinceNanos, lastTickNanos);
    }
    Totals now = new Totals(pool);
    current.tick(before, now, nowNanos, found);
    lastGauges = now;
    longestQueueSeen = Math.max(longestQueueSeen, now.queueLength);
    activity = current.isOver() ? null : current;
  }

  /** A dead task stays dead, so its finding lasts for a day, unless the pool is shut down. */
  private boolean findDeadTasks(List<Finding> found) {
    int others = found.size();
    for (DeadTask task : pool.deadTasks()) {
      if (System.currentTimeMillis() - task.diedAtMillis() < TimeUnit.DAYS.toMillis(1)
          && pool.runState() == RunState.RUNNING) {
        String evidence =
            Words.className(task.taskClass())
                + " has not repeated since "
                + Instant.ofEpochMilli(task.diedAtMillis())
                + ", when it threw "
                + Words.plain(task.exception());
        found.add(
            new Finding(
                Code.PERIODIC_TASK_DIED,
                evidence,
                "Catch exceptions inside the task. Only the application can schedule it again."));
      }
    }
    return found.size() > others;
  }

  private void publish(List<Finding> found, FindingListener listener) {
    List<Finding> earlier;
    synchronized (this) {
      if (closed && !found.isEmpty()) {
        return;
      }
      earlier = findings;
      findings = found.isEmpty() ? Collections.emptyList() : found;
    }
    for (Finding old : earlier) {
      if (found.stream().noneMatch(old::isSameTrouble)) {
        listener.ended(old);
      }
    }
    for (Finding fresh : found) {
      if (earlier.stream().noneMatch(fresh::isSameTrouble)) {
        listener.began(fresh);
      }
    }
  }

  private TaskAges ages() {
    Activity current = activity;
    return current == null ? TaskAges.NONE : current.ages;
  }
}
