package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.pool.QueueKind;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.stats.WorkerSnapshot;
import java.util.List;

/** WASTEFUL: a worker without a task never sleeps, as in JDK 8's scheduler with no core thread. */
final class SpinningWorkers implements Rule {
  private static final int TICKS = 8;

  /** With more tasks a tick than this, a worker is often on its way from one to the next. */
  private static final int FEW_TASKS = 100;

  private int score;

  static boolean isSuspected(Reading reading) {
    // A thread that waits in a selector is RUNNABLE too.
    if (reading.workers != null && reading.queueKind != QueueKind.EVENT_LOOP) {
      for (WorkerSnapshot worker : reading.workers) {
        if (!worker.isBusy() && worker.thread().getState() == Thread.State.RUNNABLE) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void find(Situation now, List<Finding> findings) {
    boolean spins = now.history.ago(0).completed < FEW_TASKS && isSuspected(now.reading);
    score = Math.max(0, Math.min(TICKS + 2, score + (spins ? 1 : -1)));
    if (score >= TICKS) {
      findings.add(
          new Finding(Code.WASTEFUL, "spin", Phrase.IDLE_WORKERS_SPIN.of(), Phrase.CURE_SPIN));
    }
  }
}
