package dev.pooltune.core.registry;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.diagnosis.FindingListener;
import dev.pooltune.core.engine.RunState;
import dev.pooltune.core.tuning.Change;

/** Hears what happens to one published pool. Called with no lock of ours held. */
public interface PoolListener extends FindingListener {
  /** That of a pool which is not published. */
  PoolListener NONE = new PoolListener() {};

  @Override
  default void began(Finding finding) {}

  @Override
  default void ended(Finding finding) {}

  default void settingChanged(Change change) {}

  default void runStateChanged(RunState before, RunState after) {}

  /** The pool is gone, and must no longer be shown. If this throws, it is called again later. */
  default void removed() {}
}
