package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;

import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.file.Line;
import dev.pooltune.core.settings.file.PoolLines;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks, from the file's lines for one pool, the most that the pool can take together. */
final class FileLayer {
  private final TuningRules rules;
  private final Layers current;
  private final int queueLength;
  private final List<Line> candidates = new ArrayList<>();
  private final List<String> problems;
  private final Overrides values;

  FileLayer(PoolLines wanted, TuningRules rules, Layers current, int queueLength) {
    this.rules = rules;
    this.current = current;
    this.queueLength = queueLength;
    this.problems = new ArrayList<>(wanted.ties());
    for (Line line : wanted.lines()) {
      String reason = whyNotAlone(line, wanted);
      if (reason != null) {
        skip(line, reason);
      } else {
        candidates.add(yieldingToOtherSize(line, wanted));
      }
    }
    this.values = choose();
  }

  Overrides values() {
    return values;
  }

  /** A sentence for each line that was left out. */
  List<String> problems() {
    return problems;
  }

  /**
   * Tries every subset, as bits of an int. There are at most 64, and the first nearly always fits.
   */
  private Overrides choose() {
    int all = (1 << candidates.size()) - 1;
    for (int size = candidates.size(); size >= 0; size--) {
      for (int subset = 0; subset <= all; subset++) {
        if (Integer.bitCount(subset) == size && whyNot(subset) == null) {
          for (int index = 0; index < candidates.size(); index++) {
            if ((subset & (1 << index)) == 0) {
              skip(candidates.get(index), whyNot(subset | (1 << index)));
            }
          }
          return valuesOf(subset);
        }
      }
    }
    problems.add("it keeps the file's earlier values for now. " + whyNot(all));
    return current.file;
  }

  /** The lines must also hold without the changes made over JMX, which a reset takes away. */
  private @Nullable String whyNot(int subset) {
    Overrides file = valuesOf(subset);
    Layers own = new Layers(current.application, Overrides.NONE, Overrides.NONE);
    String reason = rules.whyNot(own, own.withFile(file), 0);
    return reason != null ? reason : rules.whyNot(current, current.withFile(file), queueLength);
  }

  private @Nullable String whyNotAlone(Line line, PoolLines wanted) {
    Settings own = current.application;
    Line other = crossingSize(line, wanted);
    if (other != null && other.rank() == line.rank()) {
      return "With " + other + ", the core size would be above the maximum. Make the two agree.";
    } else if (!line.isGlob()) {
      return null;
    } else if (line.setting() == Setting.REJECTION_POLICY && own.rejectionPolicy().isCustom()) {
      String fixed = rules.whyFixed(line.setting());
      return fixed != null
          ? fixed
          : "A glob never replaces a custom rejection handler. Name the pool to do that.";
    }
    boolean grows =
        rules.mostThreads(own.with(line.setting(), line.value())) > 1
            || (line.setting() == MAXIMUM_POOL_SIZE && (Integer) line.value() > 1);
    return rules.mostThreads(own) == 1 && grows
        ? "A glob never grows a one-thread pool. Name the pool to do that."
        : null;
  }

  /** Of two sizes that cross, the more specific line moves the other. */
  private static Line yieldingToOtherSize(Line line, PoolLines wanted) {
    Line other = crossingSize(line, wanted);
    return other != null && other.rank() > line.rank() ? line.withValue(other.value()) : line;
  }

  private static @Nullable Line crossingSize(Line line, PoolLines wanted) {
    Line core = wanted.lineFor(CORE_POOL_SIZE);
    Line maximum = wanted.lineFor(MAXIMUM_POOL_SIZE);
    if (core == null || maximum == null || (Integer) core.value() <= (Integer) maximum.value()) {
      return null;
    } else if (line.setting() == CORE_POOL_SIZE) {
      return maximum;
    }
    return line.setting() == MAXIMUM_POOL_SIZE ? core : null;
  }

  private Overrides valuesOf(int subset) {
    Overrides result = Overrides.NONE;
    for (int index = 0; index < candidates.size(); index++) {
      if ((subset & (1 << index)) != 0) {
        result = result.with(candidates.get(index).setting(), candidates.get(index).value());
      }
    }
    return result;
  }

  private void skip(Line line, @Nullable String reason) {
    problems.add(line + " is skipped. " + reason);
  }
}
