package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;

import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.tuning.Change.Source;

/** The application's values, the file's over them, and those set over JMX on top. Immutable. */
final class Layers {
  final Settings application;
  final Overrides file;
  final Overrides jmx;

  Layers(Settings application, Overrides file, Overrides jmx) {
    this.application = application;
    this.file = file;
    this.jmx = jmx;
  }

  Layers withApplication(Settings values) {
    return new Layers(values, file, jmx);
  }

  Layers withFile(Overrides values) {
    return new Layers(application, values, jmx);
  }

  Layers withJmx(Overrides values) {
    return new Layers(application, file, values);
  }

  boolean hasOverrides() {
    return !file.isEmpty() || !jmx.isEmpty();
  }

  /** The top layer that has a value for the setting. */
  Source sourceOf(Setting setting) {
    if (jmx.has(setting)) {
      return Source.JMX;
    }
    return file.has(setting) ? Source.FILE : Source.APPLICATION;
  }

  /** The top value of each setting. Where the sizes cross, the higher layer moves the other. */
  Settings flatten() {
    if (!hasOverrides()) {
      return application;
    }
    Settings top = jmx.over(file.over(application));
    int coreAboveMaximum = sourceOf(CORE_POOL_SIZE).compareTo(sourceOf(MAXIMUM_POOL_SIZE));
    if (!sizesCross(top) || coreAboveMaximum == 0) {
      return top;
    }
    return coreAboveMaximum > 0
        ? top.with(MAXIMUM_POOL_SIZE, top.corePoolSize())
        : top.with(CORE_POOL_SIZE, top.maximumPoolSize());
  }

  static boolean sizesCross(Settings settings) {
    return settings.maximumPoolSize() != Pool.UNKNOWN
        && settings.corePoolSize() > settings.maximumPoolSize();
  }
}
