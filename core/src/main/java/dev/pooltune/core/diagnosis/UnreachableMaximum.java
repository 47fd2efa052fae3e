package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.Backlog;
import dev.pooltune.core.history.Interval;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.sizing.Estimate;
import java.util.List;

/** MAX_UNREACHABLE: tasks wait, while an unbounded queue keeps the pool below its maximum. */
final class UnreachableMaximum implements Rule {
  @Override
  public void find(Situation now, List<Finding> findings) {
    Settings settings = now.reading.settings;
    QueueKind queue = now.reading.queueKind;
    Backlog.Kind backlog = now.backlog.kind();
    Interval seen = now.backlog.evidence();
    int maximum = settings.maximumPoolSize();
    // Frameworks default to an unlimited maximum, so that one shows no wish for more threads.
    boolean unlimited = maximum >= Estimate.UNLIMITED;
    if ((unlimited ? backlog == Backlog.Kind.OVERLOAD : backlog != Backlog.Kind.NONE)
        && (queue == QueueKind.RESIZABLE || queue == QueueKind.FIXED)
        && !now.adviser.isSingleThreaded()
        && settings.queueCapacity() == Settings.UNBOUNDED
        && maximum > Math.max(seen.poolSize, settings.corePoolSize())
        && now.isReadyToExplain()) {
      Statement evidence =
          Phrase.STAYS_BELOW_MAXIMUM.of(
              seen.poolSize, Phrase.OF_AT_MOST.when(!unlimited, maximum), seen.backlog);
      findings.add(
          new Finding(
              Code.MAX_UNREACHABLE, evidence, now.whySlowOnce(findings), now.adviser.onLoad(now)));
    }
  }
}
