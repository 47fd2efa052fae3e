package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;

import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.tuning.Change.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The application's values, and over them a layer for each other {@link Source}. Immutable. */
@SuppressWarnings("EnumOrdinal") // The order of the sources is that of the layers.
final class Layers {
  private static final Source[] SOURCES = Source.values();
  private static final List<Overrides> EMPTY = Collections.nCopies(SOURCES.length, Overrides.NONE);

  final Settings application;

  /** In the order of the sources. The application's own stays empty. */
  private final List<Overrides> overrides;

  Layers(Settings application) {
    this(application, EMPTY);
  }

  private Layers(Settings application, List<Overrides> overrides) {
    this.application = application;
    this.overrides = overrides;
  }

  Overrides of(Source source) {
    return overrides.get(source.ordinal());
  }

  Layers withApplication(Settings values) {
    return new Layers(values, overrides);
  }

  Layers with(Source source, Overrides values) {
    List<Overrides> copy = new ArrayList<>(overrides);
    copy.set(source.ordinal(), values);
    return new Layers(application, copy);
  }

  boolean hasOverrides() {
    return !overrides.equals(EMPTY);
  }

  /** The top layer that has a value for the setting. */
  Source sourceOf(Setting setting) {
    Source top = Source.APPLICATION;
    for (Source source : SOURCES) {
      top = of(source).has(setting) ? source : top;
    }
    return top;
  }

  Source sourceOfSizes() {
    Source core = sourceOf(CORE_POOL_SIZE);
    Source maximum = sourceOf(MAXIMUM_POOL_SIZE);
    return core.compareTo(maximum) > 0 ? core : maximum;
  }

  /** The top value of each setting. Where the sizes cross, the higher layer moves the other. */
  Settings flatten() {
    Settings top = application;
    for (Source source : SOURCES) {
      top = of(source).over(top);
    }
    int coreAboveMaximum = sourceOf(CORE_POOL_SIZE).compareTo(sourceOf(MAXIMUM_POOL_SIZE));
    if (!sizesCross(top) || coreAboveMaximum == 0) {
      return top;
    }
    return coreAboveMaximum > 0
        ? top.with(MAXIMUM_POOL_SIZE, top.corePoolSize())
        : top.with(CORE_POOL_SIZE, top.maximumPoolSize());
  }

  /** Those of the values in force for which a layer above the application's has a value. */
  Overrides chosenOf(Settings inForce) {
    Overrides result = Overrides.NONE;
    for (Setting setting : Setting.values()) {
      if (sourceOf(setting) != Source.APPLICATION) {
        result = result.with(setting, inForce.get(setting));
      }
    }
    return result;
  }

  List<String> describe(Settings inForce) {
    List<String> lines = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      Source source = sourceOf(setting);
      if (overrides(setting, inForce)) {
        lines.add(
            (setting.key() + "=" + setting.format(inForce.get(setting)))
                + (" (" + (source == Source.APPLICATION ? "follows another override" : source))
                + ("; application: " + setting.format(application.get(setting)) + ")"));
      }
    }
    return lines;
  }

  /** Whether an override decides the setting: its own, or one that it has to follow. */
  boolean overrides(Setting setting, Settings inForce) {
    return sourceOf(setting) != Source.APPLICATION
        || !inForce.get(setting).equals(application.get(setting));
  }

  /** JConsole edits one value at a time, so one size alone takes the other along. */
  static Overrides withOtherSizeMoved(Overrides request, Settings inForce) {
    Settings asked = request.over(inForce);
    if (!sizesCross(asked) || request.has(CORE_POOL_SIZE) == request.has(MAXIMUM_POOL_SIZE)) {
      return request;
    }
    return request.has(CORE_POOL_SIZE)
        ? request.with(MAXIMUM_POOL_SIZE, asked.corePoolSize())
        : request.with(CORE_POOL_SIZE, asked.maximumPoolSize());
  }

  /** A maximum that is unknown, and so negative, crosses nothing. */
  static boolean sizesCross(Settings settings) {
    return settings.maximumPoolSize() >= 0 && settings.corePoolSize() > settings.maximumPoolSize();
  }
}
