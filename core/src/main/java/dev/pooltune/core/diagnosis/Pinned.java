package dev.pooltune.core.diagnosis;

import dev.pooltune.core.diagnosis.Finding.Code;
import dev.pooltune.core.history.History;
import dev.pooltune.core.profile.Wait;
import java.util.Collections;
import java.util.List;

/** SATURATED, of the carriers: virtual threads wait on them, while others are ready to run. */
final class Pinned implements Rule {
  @Override
  public void find(Situation now, List<Finding> findings) {
    if (!now.reading.engine.equals("carriers")
        || now.backlog.standingTicks() < History.WINDOW / 2
        || !now.isReadyToExplain()
        || !now.profile.isTelling()) {
      return;
    }
    double share = now.profile.shareOf(Pinned::pins);
    Wait main = now.profile.largest(Pinned::pins);
    if (main != null && share >= 0.5) {
      Statement cause =
          Phrase.PINNED_WHILE.of(
              now.causes().activity(main),
              Phrase.AT.when(main.frame != null, String.valueOf(main.frame)));
      findings.add(
          new Finding(
              Code.SATURATED,
              Phrase.CARRIERS_PINNED.of(share, now.reading.backlog),
              Collections.singletonList(cause),
              Advice.of(Phrase.CURE_PINNING.of())));
    }
  }

  /** A selector keeps its carrier on JDK 21, but the JDK starts another in its place. */
  private static boolean pins(Wait wait) {
    return wait.kind != Wait.Kind.CPU && !wait.resource.equals("a selector");
  }
}
