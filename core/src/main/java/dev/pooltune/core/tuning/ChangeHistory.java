package dev.pooltune.core.tuning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A pool's last changes, and which of them have yet to be announced. Not thread-safe. */
final class ChangeHistory {
  private static final int LENGTH = 100;

  private final List<Change> changes = new ArrayList<>();
  private int unannounced;

  void add(Change change) {
    if (changes.size() == LENGTH) {
      changes.remove(0);
    }
    changes.add(change);
    unannounced = Math.min(LENGTH, unannounced + 1);
  }

  /** Oldest first. */
  List<Change> all() {
    return new ArrayList<>(changes);
  }

  List<Change> takeUnannounced() {
    if (unannounced == 0) {
      return Collections.emptyList();
    }
    int first = changes.size() - unannounced;
    unannounced = 0;
    return Collections.unmodifiableList(new ArrayList<>(changes.subList(first, changes.size())));
  }
}
