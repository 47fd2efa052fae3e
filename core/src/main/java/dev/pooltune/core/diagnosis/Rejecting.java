package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.history.History;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.settings.RejectionPolicy;
import java.util.List;

/** REJECTING: the pool has lately turned tasks away. */
final class Rejecting implements Rule {
  private static final int TICKS = 8;

  @Override
  public void find(Situation now, List<Finding> findings) {
    double rejected = now.history.sum(TICKS, interval -> interval.rejected);
    if (rejected == 0) {
      return;
    }
    RejectionPolicy policy = now.reading.settings.rejectionPolicy();
    boolean discards =
        policy.equals(RejectionPolicy.DISCARD) || policy.equals(RejectionPolicy.DISCARD_OLDEST);
    Statement evidence =
        Phrase.REJECTED.of(rejected, TICKS, policy, Phrase.FUTURES_NEVER_COMPLETE.when(discards));
    if (now.reading.runState != RunState.RUNNING) {
      findings.add(new Finding(Code.REJECTING, "", evidence, Phrase.CURE_SHUT_DOWN));
      return;
    }
    boolean burst =
        now.reading.queueKind == QueueKind.RESIZABLE
            && now.backlog.standingTicks() <= History.WINDOW
            && now.history.sum(TICKS, interval -> interval.completed) > 0;
    Advice advice = now.adviser.onLoad(now).and(Phrase.FOR_BURSTS.when(burst));
    findings.add(new Finding(Code.REJECTING, evidence, now.whySlowOnce(findings), advice));
  }
}
