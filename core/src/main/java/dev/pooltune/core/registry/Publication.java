package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.FindingListener;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.tuning.Change;

/** One pool as a {@link Publisher} shows it. Called with no lock of ours held; never throws. */
public interface Publication extends FindingListener {
  void settingChanged(Change change);

  void runStateChanged(RunState before, RunState after);

  void withdraw();
}
