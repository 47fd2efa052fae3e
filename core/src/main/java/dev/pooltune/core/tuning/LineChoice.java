package dev.pooltune.core.tuning;

import static dev.pooltune.core.settings.Setting.AUTO_SIZE;
import static dev.pooltune.core.settings.Setting.CORE_POOL_SIZE;
import static dev.pooltune.core.settings.Setting.MAXIMUM_POOL_SIZE;

import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.settings.SizeRange;
import dev.pooltune.core.settings.file.Line;
import dev.pooltune.core.settings.file.PoolLines;
import dev.pooltune.core.tuning.Change.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Picks, from the file's lines for one pool, the most that the pool can take together. A refused
 * line leaves the setting's last good one in force, for as long as that one's key is in the file.
 */
final class LineChoice {
  private static final Setting[] SETTINGS = Setting.values();

  /** A choice scores this for each line, and 1 more for a new one: to lose no value comes first. */
  private static final int LINE_SCORE = SETTINGS.length + 1;

  private final PoolLines wanted;
  private final TuningRules rules;
  private final Layers layers;
  private final int queueLength;
  private final List<Line> newLines = new ArrayList<>();
  private final List<Line> lastGoodLines = new ArrayList<>();
  private List<Line> best;
  private int bestScore = -1;

  LineChoice(
      PoolLines wanted, List<Line> earlier, TuningRules rules, Layers layers, int queueLength) {
    this.wanted = wanted;
    this.rules = rules;
    this.layers = layers;
    this.queueLength = queueLength;
    for (Line line : wanted.lines()) {
      if (whyNotAlone(line) == null) {
        newLines.add(yieldingToOtherSize(line));
      }
    }
    for (Line line : earlier) {
      if (wanted.hasKeyOf(line) && whyNotByGlob(line) == null) {
        lastGoodLines.add(line);
      }
    }
    // If nothing fits, then even to drop all lines would lose tasks.
    best = earlier;
    search(SETTINGS.length, Collections.emptyList(), 0);
  }

  List<Line> taken() {
    return best;
  }

  /** A sentence for what was left out, and for each the reason. */
  Map<String, String> problems() {
    if (bestScore < 0) {
      return Collections.singletonMap(
          "it keeps the file's earlier values for now.", String.valueOf(whyNot(newLines)));
    }
    Map<String, String> problems = new LinkedHashMap<>();
    for (Setting setting : SETTINGS) {
      Line line = wanted.lineFor(setting);
      Line offered = Line.find(newLines, setting);
      Line kept = Line.find(best, setting);
      String tie = wanted.tieFor(setting);
      String keeps =
          kept == null ? "" : " The last good value, " + setting.format(kept.value()) + ", stays.";
      if (tie != null) {
        problems.put(tie, "Name the pool." + keeps);
      } else if (line != null && offered == null) {
        problems.put(line + " is skipped.", whyNotAlone(line) + keeps);
      } else if (offered != null && !best.contains(offered)) {
        problems.put(line + " is skipped.", whyNot(plus(best, offered)) + keeps);
      }
    }
    return Collections.unmodifiableMap(problems);
  }

  /**
   * Tries each of the first {@code open} settings with its new line, its last good one, and none.
   * The first try nearly always fits, and then no other can reach its score.
   */
  private void search(int open, List<Line> chosen, int score) {
    if (open == 0) {
      if (score >= bestScore && whyNot(chosen) == null) {
        best = chosen;
        bestScore = score;
      }
      return;
    }
    Line line = Line.find(newLines, SETTINGS[open - 1]);
    Line lastGood = Line.find(lastGoodLines, SETTINGS[open - 1]);
    if (line != null) {
      search(open - 1, plus(chosen, line), score + LINE_SCORE + 1);
    }
    if (lastGood != null && (line == null || !line.value().equals(lastGood.value()))) {
      search(open - 1, plus(chosen, lastGood), score + LINE_SCORE);
    }
    search(open - 1, chosen, score);
  }

  /** The lines must also hold without the layers above them, which a reset takes away. */
  private @Nullable String whyNot(List<Line> lines) {
    Overrides values = FileLayer.valuesOf(lines);
    Layers own = new Layers(layers.application);
    String reason = rules.whyNot(own, own.with(Source.FILE, values), 0);
    return reason != null
        ? reason
        : rules.whyNot(layers, layers.with(Source.FILE, values), queueLength);
  }

  private @Nullable String whyNotAlone(Line line) {
    Line rival = rivalForSize(line);
    if (rival != null && rival.rank() == line.rank()) {
      return "With "
          + rival
          + ", the pool would have both a size and autoSize. Keep one of the two.";
    }
    Line other = crossingSize(line);
    return other != null && other.rank() == line.rank()
        ? "With " + other + ", the core size would be above the maximum. Make the two agree."
        : whyNotByGlob(line);
  }

  private @Nullable String whyNotByGlob(Line line) {
    Settings own = layers.application;
    if (!line.isGlob()) {
      return null;
    } else if (line.setting() == Setting.REJECTION_POLICY && own.rejectionPolicy().isCustom()) {
      String fixed = rules.whyFixed(line.setting());
      return fixed != null
          ? fixed
          : "A glob never replaces a custom rejection handler. Name the pool to do that.";
    }
    boolean grows =
        rules.mostThreads(own.with(line.setting(), line.value())) > 1
            || (line.setting() == MAXIMUM_POOL_SIZE && (Integer) line.value() > 1)
            || (line.setting() == AUTO_SIZE && ((SizeRange) line.value()).isOn());
    return rules.mostThreads(own) == 1 && grows
        ? "A glob never grows a one-thread pool. Name the pool to do that."
        : null;
  }

  /**
   * Of two sizes that cross, the more specific line moves the other. It also turns autoSize off.
   */
  private Line yieldingToOtherSize(Line line) {
    Line rival = rivalForSize(line);
    if (line.setting() == AUTO_SIZE && rival != null && rival.rank() > line.rank()) {
      return line.withValue(SizeRange.OFF);
    }
    Line other = crossingSize(line);
    return other != null && other.rank() > line.rank() ? line.withValue(other.value()) : line;
  }

  /** For a size, the line that turns autoSize on; for that line, the most specific size. */
  private @Nullable Line rivalForSize(Line line) {
    Line auto = wanted.lineFor(AUTO_SIZE);
    if (auto == null || auto.value().equals(SizeRange.OFF)) {
      return null;
    } else if (line.setting() != AUTO_SIZE) {
      return line.setting() == CORE_POOL_SIZE || line.setting() == MAXIMUM_POOL_SIZE ? auto : null;
    }
    Line core = wanted.lineFor(CORE_POOL_SIZE);
    Line maximum = wanted.lineFor(MAXIMUM_POOL_SIZE);
    return core == null || (maximum != null && maximum.rank() > core.rank()) ? maximum : core;
  }

  private @Nullable Line crossingSize(Line line) {
    Line core = wanted.lineFor(CORE_POOL_SIZE);
    Line maximum = wanted.lineFor(MAXIMUM_POOL_SIZE);
    if (core == null || maximum == null || (Integer) core.value() <= (Integer) maximum.value()) {
      return null;
    } else if (line.setting() == CORE_POOL_SIZE) {
      return maximum;
    }
    return line.setting() == MAXIMUM_POOL_SIZE ? core : null;
  }

  private static List<Line> plus(List<Line> lines, Line line) {
    List<Line> longer = new ArrayList<>(lines);
    longer.add(line);
    return longer;
  }
}
