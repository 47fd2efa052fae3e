package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.History;
import dev.pooltune.core.profile.Wait;
import java.util.List;

/** SATURATED, with no queue to show it: the work piles up as threads. */
final class PileUp implements Rule {
  /** A pool that warms up grows for as long as its tasks take, so that must be long. */
  private static final int TICKS = 9;

  private static final int LEAST_GROWTH = 100;

  /** The busy workers when the growth was found, or 0. */
  private int piledUp;

  @Override
  public void find(Situation now, List<Finding> findings) {
    if (now.reading.threadPerTask) {
      return;
    }
    int busy = now.reading.activeCount;
    int growth = steadyGrowth(now.history);
    // Growth also ends when the tasks begin to time out, which is no recovery.
    boolean stays = piledUp > 0 && busy >= piledUp && now.hasSlowedDown();
    boolean grows = growth >= LEAST_GROWTH && now.profile.shareOf(Wait.Kind.WORK) < 0.5;
    piledUp = stays ? piledUp : grows ? busy : 0;
    boolean inVain = now.experiments.isAboveCeiling();
    if (!(grows || stays || inVain) || !now.isReadyToExplain()) {
      return;
    }
    Statement evidence =
        grows
            ? Phrase.THREADS_GROWING.of(now.reading.poolSize, growth / now.history.seconds(TICKS))
            : Phrase.THREADS_PILED_UP.of(busy);
    Advice advice =
        inVain || now.estimate().limit.isBeyondThreads()
            ? now.adviser.onLoad(now)
            : Advice.of(Phrase.CURE_GROWTH.of());
    findings.add(new Finding(Code.SATURATED, evidence, now.whySlow(), advice));
  }

  /** By how many threads the pool has grown, if it did so at every tick. */
  static int steadyGrowth(History history) {
    for (int age = 0; age < TICKS; age++) {
      if (age + 1 >= history.size() || history.ago(age).poolSize <= history.ago(age + 1).poolSize) {
        return 0;
      }
    }
    return history.ago(0).poolSize - history.ago(TICKS).poolSize;
  }
}
