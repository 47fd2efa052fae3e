package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.pool.Gauges;
import dev.pooltune.core.pool.QueueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SATURATED: all workers are busy, tasks wait, and more keep coming. */
final class Saturated implements Rule {
  /** With a smaller share of the workers busy, the trouble is how the tasks are spread. */
  private static final double MOST = 0.75;

  @Override
  public void find(Situation now, List<Finding> findings) {
    Statement evidence = now.reading.backlog == Gauges.UNKNOWN ? withoutQueue(now) : backlog(now);
    if (evidence != null && now.isReadyToExplain()) {
      Advice advice = isUneven(now) ? Advice.of(Phrase.CURE_UNEVEN.of()) : now.adviser.onLoad(now);
      findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), advice));
    }
  }

  private static boolean isUneven(Situation now) {
    QueueKind queue = now.reading.queueKind;
    return (queue == QueueKind.PER_WORKER || queue == QueueKind.EVENT_LOOP)
        && busyWorkers(now) < now.backlog.evidence().poolSize * MOST;
  }

  private static long busyWorkers(Situation now) {
    return Math.max(1, Math.round(now.history.mean(History.WINDOW, each -> each.busyWorkers)));
  }

  /** Where the queue cannot be seen, OK would say more than is known. */
  private static @Nullable Statement withoutQueue(Situation now) {
    int workers = now.reading.poolSize;
    boolean full = workers > 0 && workers >= now.reading.settings.maximumPoolSize();
    return full && now.history.size() > History.WINDOW && now.backlog.allAreBusy()
        ? Phrase.QUEUE_UNSEEN.of(busy(workers))
        : null;
  }

  private static Statement busy(int workers) {
    return workers == 1 ? Phrase.ONLY_WORKER_BUSY.of() : Phrase.ALL_WORKERS_BUSY.of(workers);
  }

  private static @Nullable Statement backlog(Situation now) {
    if (now.backlog.kind() != Backlog.Kind.OVERLOAD) {
      return null;
    }
    Interval seen = now.backlog.evidence();
    double growth = now.demand().growthPerSecond;
    double waitMillis = now.backlog.waitMillis(seen.backlog);
    return Phrase.BACKLOG.of(
        isUneven(now)
            ? Phrase.SOME_WORKERS_BUSY.of(busyWorkers(now), seen.poolSize)
            : busy(seen.poolSize - now.reading.engineThreads),
        seen.backlog,
        Phrase.GROWING_BY.when(growth > 0, growth),
        Phrase.EXPECTED_WAIT.when(!Double.isInfinite(waitMillis), waitMillis));
  }
}
