package dev.pooltune.core.tuning;

import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.file.Line;
import dev.pooltune.core.settings.file.PoolLines;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What the settings file asks of one pool, and what the pool has taken of that. Immutable. */
final class FileLayer {
  static final FileLayer NONE =
      new FileLayer(PoolLines.NONE, Collections.emptyList(), Collections.emptyMap());

  private final PoolLines wanted;
  private final List<Line> taken;
  private final Map<String, String> problems;

  private FileLayer(PoolLines wanted, List<Line> taken, Map<String, String> problems) {
    this.wanted = wanted;
    this.taken = taken;
    this.problems = problems;
  }

  /** The layer that follows this one, once the lines or the pool's other layers have changed. */
  FileLayer next(PoolLines lines, TuningRules rules, Layers layers, int queueLength) {
    if (lines.isEmpty() && taken.isEmpty()) {
      return NONE;
    }
    LineChoice choice = new LineChoice(lines, taken, rules, layers, queueLength);
    return new FileLayer(lines, choice.taken(), choice.problems());
  }

  PoolLines wanted() {
    return wanted;
  }

  Overrides values() {
    return valuesOf(taken);
  }

  Map<String, String> problems() {
    return problems;
  }

  static Overrides valuesOf(List<Line> lines) {
    Overrides values = Overrides.NONE;
    for (Line line : lines) {
      values = values.with(line.setting(), line.value());
    }
    return values;
  }
}
