package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.stats.DeadTask;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** PERIODIC_TASK_DIED, for each such task. It stays dead, so the finding lasts for a day. */
final class DeadTasks implements Rule {
  @Override
  public void find(Situation now, List<Finding> findings) {
    for (DeadTask task : now.reading.deadTasks) {
      if (now.reading.runState == RunState.RUNNING
          && System.currentTimeMillis() - task.diedAtMillis < TimeUnit.DAYS.toMillis(1)) {
        Statement evidence =
            Phrase.DIED.of(task.taskClass, Instant.ofEpochMilli(task.diedAtMillis), task.exception);
        findings.add(
            new Finding(Code.PERIODIC_TASK_DIED, evidence.toString(), evidence, Phrase.CURE_DEATH));
      }
    }
  }
}
