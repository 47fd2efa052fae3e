package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.stats.TaskInfo;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * LATE: a long task again and again keeps a repeating one from its worker, until it skips a beat.
 */
final class KeptWaiting implements Rule {
  private static final long LEAST_LATE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Two delays that are further apart are no pattern. */
  private static final long LONGEST_ROUND_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** What tells the long task's runs apart: the pool finishes a task between them. */
  private long completedAtDelay = Gauges.UNKNOWN;

  private long delayedNanos;
  private int poolSize;
  private @Nullable Finding finding;
  private long patienceNanos;

  @Override
  public void find(Situation now, List<Finding> findings) {
    Reading reading = now.reading;
    long sinceDelay = reading.nanos - delayedNanos;
    if (reading.poolSize > poolSize || sinceDelay > patienceNanos) {
      finding = null;
    }
    TaskInfo late = reading.overdueTask;
    TaskInfo blocker = late == null ? null : blockerOf(late, now);
    if (late != null && blocker != null && reading.completed != completedAtDelay) {
      if (completedAtDelay != Gauges.UNKNOWN && sinceDelay < LONGEST_ROUND_NANOS) {
        finding = describe(now, late, blocker);
        patienceNanos = sinceDelay * 2;
      }
      completedAtDelay = reading.completed;
      delayedNanos = reading.nanos;
    }
    poolSize = reading.poolSize;
    if (finding != null && now.backlog.kind() != Backlog.Kind.OVERLOAD) {
      findings.add(finding);
    }
  }

  /** The task that has held a worker for as long as a repeating one has missed its period by. */
  private static @Nullable TaskInfo blockerOf(TaskInfo late, Situation now) {
    long missedNanos = Math.max(LEAST_LATE_NANOS, Math.abs(late.periodNanos));
    if (late.periodNanos == 0
        || late.sinceDueNanos < missedNanos
        || now.reading.activeCount < now.reading.poolSize) {
      return null;
    }
    return RunningTasks.busyWorkers(now.reading).stream()
        .filter(worker -> now.millisOf(worker) * 1e6 >= missedNanos)
        .min(Comparator.comparingDouble(now::millisOf))
        .map(WorkerSnapshot::task)
        .orElse(null);
  }

  private static Finding describe(Situation now, TaskInfo late, TaskInfo blocker) {
    int workers = now.reading.poolSize;
    Statement held = (workers == 1 ? Phrase.THE_ONLY_WORKER : Phrase.EVERY_WORKER).of();
    return new Finding(
        Code.LATE,
        Phrase.KEEPS_WAITING.of(late.name, late.sinceDueNanos / 1e6, blocker.name, held),
        Collections.emptyList(),
        now.adviser.grow(now.reading, workers + 1).and(Phrase.CURE_SHARED_SCHEDULER.of()));
  }
}
