package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.AUTO_SIZE;

import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.tuning.Change.Source;

/**
 * The top layer, which holds the size that automatic sizing has chosen. It is laid on only after
 * the others have been judged, so what it covers is always fit to be restored. Not thread-safe.
 */
final class AutoLayer {
  /** 0 until a size is chosen. */
  private int size;

  /** Whether the operator has given a size since last turning it on. */
  private boolean paused;

  void choose(int newSize) {
    size = newSize;
  }

  void requested(Overrides request) {
    paused = request.hasSize() || (paused && !request.hasAutoSizeOn());
  }

  /**
   * The bounds at work: none if it is off, or gives way to a size from a higher or later source.
   */
  SizeRange range(Layers layers) {
    Source sizes = layers.sourceOfSizes();
    boolean givesWay =
        sizes.compareTo(layers.sourceOf(AUTO_SIZE)) > 0 || (sizes == Source.JMX && paused);
    return givesWay ? SizeRange.OFF : layers.flatten().autoSize();
  }

  Layers over(Layers layers, TuningRules rules) {
    SizeRange range = range(layers);
    size = range.isOn() ? size : 0;
    return size == 0
        ? layers
        : layers.with(Source.AUTO, rules.nearestSizes(range.clamp(size), range, layers));
  }
}
