package dev.pooltune.core.settings.file;

import dev.pooltune.core.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the settings file says about one pool: the winning line for each setting. Immutable. */
public final class PoolLines {
  public static final PoolLines NONE = new PoolLines(Collections.emptyList());

  private final List<Line> winners = new ArrayList<>();
  private final Map<Setting, String> ties = new HashMap<>();
  private final List<Line> matching;

  PoolLines(List<Line> matching) {
    this.matching = matching;
    for (Setting setting : Setting.values()) {
      Line best = null;
      Line rival = null;
      for (Line line : matching) {
        if (line.setting() != setting) {
          continue;
        }
        if (best == null || line.rank() > best.rank()) {
          best = line;
          rival = null;
        } else if (line.rank() == best.rank() && !line.value().equals(best.value())) {
          rival = line;
        }
      }
      if (rival != null) {
        ties.put(
            setting,
            best + " and " + rival + " are equally specific and disagree, so both are skipped.");
      } else if (best != null) {
        winners.add(best);
      }
    }
  }

  /** In the order of {@link Setting}. */
  public List<Line> lines() {
    return Collections.unmodifiableList(winners);
  }

  /** A sentence, if the setting has no winner because two lines disagree. */
  public @Nullable String tieFor(Setting setting) {
    return ties.get(setting);
  }

  public @Nullable Line lineFor(Setting setting) {
    return Line.find(winners, setting);
  }

  /** Whether a line of an earlier version is still there, with whatever value. */
  public boolean hasKeyOf(Line earlier) {
    for (Line line : matching) {
      if (line.setting() == earlier.setting()
          && line.pattern().equalsIgnoreCase(earlier.pattern())) {
        return true;
      }
    }
    return false;
  }

  public boolean sets(Setting setting, Object value) {
    Line line = lineFor(setting);
    return line != null && line.value().equals(value);
  }

  public boolean isEmpty() {
    return matching.isEmpty();
  }
}
