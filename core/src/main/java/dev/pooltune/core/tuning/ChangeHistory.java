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

  /** Steps of automatic sizing are kept beside those, so that they push out only each other. */
  private static final int STEPS = 30;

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

  /** Adds a step of automatic sizing as one change, of the size that limits the pool. */
  List<Change> addStep(Settings inForce, Setting size, String reason) {
    Object before = recorded.get(size);
    recorded = inForce;
    if (before.equals(inForce.get(size))) {
      return last(0);
    }
    append(new Change(Source.AUTO, size, before, inForce.get(size), reason));
    return last(1);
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
    }
    append(new Change(source, setting, recorded.get(setting), inForce.get(setting), ""));
    return true;
  }

  private void append(Change change) {
    boolean step = change.source() == Source.AUTO;
    int alike = 0;
    for (int index = changes.size() - 1; index >= 0; index--) {
      boolean isAlike = (changes.get(index).source() == Source.AUTO) == step;
      if (isAlike && ++alike == (step ? STEPS : LENGTH)) {
        changes.remove(index);
        unannounced -= index > changes.size() - unannounced ? 1 : 0;
      }
    }
    changes.add(change);
    unannounced++;
  }

  private List<Change> last(int count) {
    return count == 0
        ? Collections.emptyList()
        : Collections.unmodifiableList(
            new ArrayList<>(changes.subList(changes.size() - count, changes.size())));
  }
}
