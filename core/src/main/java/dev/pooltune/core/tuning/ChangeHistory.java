package dev.pooltune.core.tuning;

import dev.pooltune.core.settings.Setting;
import dev.pooltune.core.settings.Settings;
import dev.pooltune.core.tuning.Change.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A pool's last changes, and which of them have yet to be announced. Not thread-safe. */
final class ChangeHistory {
  private static final int LENGTH = 100;

  private final List<Change> changes = new ArrayList<>();
  private int unannounced;

  /** The values after the last change. They lag, to keep the application's setters cheap. */
  private Settings recorded;

  ChangeHistory(Settings initial) {
    recorded = initial;
  }

  /** Adds what the application's calls have moved, each under the layer that decides it. */
  @SuppressWarnings("ReferenceEquality") // A shortcut for the ticks of an untouched pool.
  void catchUp(Settings inForce, Layers layers) {
    if (recorded != inForce) {
      for (Setting setting : Setting.values()) {
        addIfMoved(setting, inForce, layers.sourceOf(setting));
      }
      recorded = inForce;
    }
  }

  /** Adds and returns what one source has moved. */
  List<Change> add(Settings inForce, Source source) {
    int moved = 0;
    for (Setting setting : Setting.values()) {
      moved += addIfMoved(setting, inForce, source) ? 1 : 0;
    }
    recorded = inForce;
    return last(moved);
  }

  /** Oldest first. */
  List<Change> all() {
    return new ArrayList<>(changes);
  }

  List<Change> takeUnannounced() {
    List<Change> news = last(unannounced);
    unannounced = 0;
    return news;
  }

  private boolean addIfMoved(Setting setting, Settings inForce, Source source) {
    if (recorded.get(setting).equals(inForce.get(setting))) {
      return false;
    } else if (changes.size() == LENGTH) {
      changes.remove(0);
    }
    changes.add(new Change(source, setting, recorded.get(setting), inForce.get(setting)));
    unannounced = Math.min(LENGTH, unannounced + 1);
    return true;
  }

  private List<Change> last(int count) {
    return count == 0
        ? Collections.emptyList()
        : Collections.unmodifiableList(
            new ArrayList<>(changes.subList(changes.size() - count, changes.size())));
  }
}
