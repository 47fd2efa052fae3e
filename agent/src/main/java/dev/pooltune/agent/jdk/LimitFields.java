package dev.pooltune.agent.jdk;

import dev.pooltune.agent.bytecode.Members;
import dev.pooltune.core.executor.ExecutorPool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The fields that hold one pool's sizes and times. It remembers what we last wrote to each, so that
 * any other value is known to be the application's, written by reflection.
 */
final class LimitFields {
  /** The maximum comes first, so that the JDK's engine never sees a raised core size above it. */
  private static final Setting[] SETTINGS = {
    Setting.MAXIMUM_POOL_SIZE,
    Setting.CORE_POOL_SIZE,
    Setting.KEEP_ALIVE_TIME,
    Setting.ALLOW_CORE_THREAD_TIME_OUT
  };

  private Settings stored;

  LimitFields(ThreadPoolExecutor pool) {
    stored = ExecutorFields.settings(pool, Settings.UNBOUNDED);
  }

  synchronized void store(ThreadPoolExecutor pool, Overrides values) {
    stored = values.over(stored);
    for (Setting setting : SETTINGS) {
      if (values.has(setting)) {
        Members.write(ExecutorFields.fieldOf(setting), pool, stored.get(setting));
      }
    }
  }

  /** Passes what the application has written on to the view, as if it had called the setters. */
  void follow(ThreadPoolExecutor pool, ExecutorPool view) {
    // Twice, since a value may be valid only once another is in place.
    for (int turn = 0; turn < 2 * SETTINGS.length; turn++) {
      Setting setting = SETTINGS[turn % SETTINGS.length];
      Object written = writtenByApplication(pool, setting);
      if (written != null) {
        view.recordApplicationValue(setting, written);
      }
    }
  }

  private synchronized @Nullable Object writtenByApplication(
      ThreadPoolExecutor pool, Setting setting) {
    Object value = Members.read(ExecutorFields.fieldOf(setting), pool);
    return value.equals(stored.get(setting)) ? null : value;
  }
}
