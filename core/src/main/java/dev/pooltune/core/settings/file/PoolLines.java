package dev.pooltune.core.settings.file;

import dev.pooltune.core.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the settings file says about one pool: the winning line for each setting. Immutable. */
public final class PoolLines {
  public static final PoolLines NONE = new PoolLines(Collections.emptyList());

  private final List<Line> winners = new ArrayList<>();
  private final List<String> ties = new ArrayList<>();

  PoolLines(List<Line> matching) {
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
        ties.add(
            (best + " and " + rival)
                + " are equally specific and disagree, so both are skipped. Name the pool.");
      } else if (best != null) {
        winners.add(best);
      }
    }
  }

  /** In the order of {@link Setting}. */
  public List<Line> lines() {
    return Collections.unmodifiableList(winners);
  }

  /** A sentence for each setting that has no winner because two lines disagree. */
  public List<String> ties() {
    return Collections.unmodifiableList(ties);
  }

  public @Nullable Line lineFor(Setting setting) {
    for (Line line : winners) {
      if (line.setting() == setting) {
        return line;
      }
    }
    return null;
  }

  public boolean sets(Setting setting, Object value) {
    Line line = lineFor(setting);
    return line != null && line.value().equals(value);
  }

  public boolean isEmpty() {
    return winners.isEmpty() && ties.isEmpty();
  }
}
