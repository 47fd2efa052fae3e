package dev.pooltune.core.diagnosis;

import java.util.Arrays;
import java.util.List;

/** Looks for one kind of trouble. Each pool has its own instance, which may remember things. */
interface Rule {
  /** In the order in which findings are shown. Of two with one code, the first is kept. */
  static List<Rule> all() {
    return Arrays.asList(
        new Pinned(),
        new Starved(),
        new BlockedLoop(),
        new Stuck(),
        new Overrun(),
        new Saturated(),
        new PileUp(),
        new Crowding(),
        new FullCpus(),
        new UnreachableMaximum(),
        new Rejecting(),
        new KeptWaiting(),
        new Failing(),
        new DeadTasks(),
        new CancelledTasks(),
        new SpinningWorkers());
  }

  /** Called once a tick, while the pool has work or a finding. Adds what it finds. */
  void find(Situation now, List<Finding> findings);
}
