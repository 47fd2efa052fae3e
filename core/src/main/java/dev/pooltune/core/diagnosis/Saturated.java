package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.Interval;
import java.util.List;

/** SATURATED: all workers are busy, tasks wait, and more keep coming. */
final class Saturated implements Rule {
  @Override
  public void find(Situation now, List<Finding> findings) {
    if (now.backlog.kind() != Backlog.Kind.OVERLOAD || !now.isReadyToExplain()) {
      return;
    }
    Interval seen = now.backlog.evidence();
    double growth = now.demand().growthPerSecond;
    double waitMillis = now.backlog.waitMillis(seen.backlog);
    Statement evidence =
        Phrase.BACKLOG.of(
            seen.poolSize == 1
                ? Phrase.ONLY_WORKER_BUSY.of()
                : Phrase.ALL_WORKERS_BUSY.of(seen.poolSize),
            seen.backlog,
            Phrase.GROWING_BY.when(growth > 0, growth),
            Phrase.EXPECTED_WAIT.when(!Double.isInfinite(waitMillis), waitMillis));
    findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), now.adviser.onLoad(now)));
  }
}
