package dev.pooltune.core.tuning;

import dev.pooltune.core.pool.Controls;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;

/**
 * For a pool that only its public setters can change: makes our calls, in order, and tells their
 * effects from those of the application's calls, which nobody reports.
 *
 * <p>Its monitor may be taken under the tuning lock, and is never held while the host's code runs.
 */
final class SetterCalls {
  private final Controls controls;

  /** Held while the host's setters run, so that an older value cannot be written last. */
  private final Object turn = new Object();

  private Settings lastSeen;
  private Overrides unwritten = Overrides.NONE;
  private boolean writing;

  /** A reading that began before this may lack a write of ours, or a change already seen. */
  private long freshFromNanos = System.nanoTime();

  SetterCalls(Controls controls, Settings initial) {
    this.controls = controls;
    lastSeen = initial;
  }

  /** Takes a reading, and returns the values that somebody else has set since the last one. */
  synchronized Overrides changesIn(Settings seen, long readAtNanos) {
    Overrides changes = Overrides.NONE;
    if (writing || !unwritten.isEmpty() || readAtNanos - freshFromNanos < 0) {
      return changes;
    }
    for (Setting setting : Setting.values()) {
      if (!seen.get(setting).equals(lastSeen.get(setting))) {
        changes = changes.with(setting, seen.get(setting));
      }
    }
    lastSeen = seen;
    freshFromNanos = readAtNanos;
    return changes;
  }

  synchronized void add(Overrides values) {
    unwritten = unwritten.with(values);
  }

  /** Whether values wait with nobody at work, as when no thread could be started to write them. */
  synchronized boolean needsWriter() {
    return !writing && !unwritten.isEmpty();
  }

  /** Writes all that was added. Values that the pool fails to take are not tried again. */
  void write() {
    synchronized (turn) {
      try {
        Overrides values = beginWriting();
        if (!values.isEmpty()) {
          wrote(values, controls.write(values));
        }
      } finally {
        endWriting();
      }
    }
  }

  private synchronized Overrides beginWriting() {
    Overrides values = unwritten;
    unwritten = Overrides.NONE;
    writing = true;
    return values;
  }

  private synchronized void wrote(Overrides values, Settings outcome) {
    for (Setting setting : values.settings()) {
      lastSeen = lastSeen.with(setting, outcome.get(setting));
    }
  }

  private synchronized void endWriting() {
    writing = false;
    freshFromNanos = System.nanoTime();
  }
}
