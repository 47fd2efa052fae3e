package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.History;
import dev.pooltune.core.stats.Failure;
import java.util.List;

/** FAILING: most of the pool's tasks throw, and have done so for more than a moment. */
final class Failing implements Rule {
  private static final int FEWEST_TASKS = 10;

  /** It ends at a lower share than it begins with, so that it does not flicker. */
  private static final double BEGINS = 0.5;

  private static final double ENDS = 0.3;

  private boolean found;

  @Override
  public void find(Situation now, List<Finding> findings) {
    History history = now.history;
    int ticks = 2 * History.WINDOW;
    while (ticks < history.size() && history.sum(ticks, each -> each.completed) < FEWEST_TASKS) {
      ticks++;
    }
    double tasks = history.sum(ticks, interval -> interval.completed);
    double share = Math.min(1, history.sum(ticks, interval -> interval.failed) / tasks);
    found =
        tasks >= FEWEST_TASKS
            && share > (found ? ENDS : BEGINS)
            && history.count(ticks, interval -> interval.failed > 0) >= History.WINDOW;
    if (found) {
      List<Failure> failures = now.reading.failures;
      Failure latest = failures.isEmpty() ? null : failures.get(failures.size() - 1);
      Statement example =
          latest == null
              ? Phrase.NOTHING.of()
              : Phrase.LATEST_FAILURE.of(latest.task, latest.exception);
      Statement evidence = Phrase.MOST_TASKS_THROW.of(share, tasks, example);
      findings.add(new Finding(Code.FAILING, "", evidence, Phrase.CURE_FAILURES));
    }
  }
}
