package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.History;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.pool.QueueKind;
import java.util.List;

/** SATURATED: all workers are busy, tasks wait, and more keep coming. */
final class Saturated implements Rule {
  /** With a smaller share of the workers busy, the trouble is how the tasks are spread. */
  private static final double MOST = 0.75;

  @Override
  public void find(Situation now, List<Finding> findings) {
    if (now.backlog.kind() != Backlog.Kind.OVERLOAD || !now.isReadyToExplain()) {
      return;
    }
    Interval seen = now.backlog.evidence();
    double growth = now.demand().growthPerSecond;
    double waitMillis = now.backlog.waitMillis(seen.backlog);
    QueueKind queue = now.reading.queueKind;
    long busy = Math.max(1, Math.round(now.history.mean(History.WINDOW, each -> each.busyWorkers)));
    boolean uneven =
        (queue == QueueKind.PER_WORKER || queue == QueueKind.EVENT_LOOP)
            && busy < seen.poolSize * MOST;
    Statement all =
        seen.poolSize == 1
            ? Phrase.ONLY_WORKER_BUSY.of()
            : Phrase.ALL_WORKERS_BUSY.of(seen.poolSize);
    Statement evidence =
        Phrase.BACKLOG.of(
            uneven ? Phrase.SOME_WORKERS_BUSY.of(busy, seen.poolSize) : all,
            seen.backlog,
            Phrase.GROWING_BY.when(growth > 0, growth),
            Phrase.EXPECTED_WAIT.when(!Double.isInfinite(waitMillis), waitMillis));
    Advice advice = uneven ? Advice.of(Phrase.CURE_UNEVEN.of()) : now.adviser.onLoad(now);
    findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), advice));
  }
}
