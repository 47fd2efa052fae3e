package dev.pooltune.core.jmx;

import dev.pooltune.core.diagnosis.PoolMonitor;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.registry.ManagedPool;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One client's request for some of a pool's attributes. All are answered from one fresh reading,
 * which is taken when the first of them needs it.
 */
final class PoolRequest {
  final ManagedPool pool;
  private final boolean needsQueue;
  private @Nullable Reading reading;
  private @Nullable RuntimeException queueFailure;
  private @Nullable RuntimeException poolFailure;
  private @Nullable Settings settings;

  PoolRequest(ManagedPool pool, String... attributes) {
    this.pool = pool;
    needsQueue = Arrays.stream(attributes).anyMatch(PoolAttribute::needsQueue);
  }

  /** The value of a listed attribute, or null if there is none of that name. */
  @Nullable Object read(String attribute) {
    Setting setting = Setting.ofAttribute(attribute);
    if (setting != null) {
      return setting.type().toAttribute(settings().get(setting));
    }
    PoolAttribute listed = PoolAttribute.named(attribute);
    if (listed == null) {
      return null;
    }
    if (PoolAttribute.needsQueue(attribute)) {
      readOnce();
      failIf(queueFailure);
    }
    return listed.read(this);
  }

  /**
   * Has the queue's gauges too, if the attribute that is being read has said that it needs them.
   */
  Reading reading() {
    readOnce();
    failIf(poolFailure);
    return Objects.requireNonNull(reading);
  }

  PoolMonitor monitor() {
    return pool.monitor();
  }

  private Settings settings() {
    if (settings == null) {
      settings = pool.settings(reading);
    }
    return settings;
  }

  private void readOnce() {
    if (reading == null && needsQueue && queueFailure == null) {
      try {
        reading = pool.reader().read();
      } catch (RuntimeException e) {
        queueFailure = e;
      }
    }
    if (reading == null && poolFailure == null) {
      try {
        reading = pool.reader().readWithoutQueue();
      } catch (RuntimeException e) {
        poolFailure = e;
      }
    }
  }

  private static void failIf(@Nullable RuntimeException failure) {
    if (failure != null) {
      throw failure;
    }
  }
}
