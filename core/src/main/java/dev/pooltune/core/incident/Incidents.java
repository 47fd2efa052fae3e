package dev.pooltune.core.incident;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The latest incidents and changes of settings, within their share of the memory. */
final class Incidents {
  private static final int MOST_INCIDENTS = 200;
  private static final int MOST_CHANGES = 500;

  /** One pool that is resized all day must not push out the changes of the others. */
  private static final int MOST_CHANGES_OF_A_POOL = 100;

  private final long mostBytes;
  private long lentBytes;

  // Both have the oldest first.
  private final List<Incident> incidents = new ArrayList<>();
  private final List<SettingChange> changes = new ArrayList<>();
  private long changeBytes;
  private int lastId;

  Incidents(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  Incident begin(String pool, long nowNanos) {
    if (incidents.size() == MOST_INCIDENTS) {
      dropOne();
    }
    Incident incident = new Incident(++lastId, pool, nowNanos);
    incidents.add(incident);
    return incident;
  }

  void add(SettingChange change) {
    changes.add(change);
    changeBytes += change.bytes();
    List<SettingChange> ofPool =
        changes.stream()
            .filter(other -> other.pool.equals(change.pool))
            .collect(Collectors.toList());
    if (ofPool.size() > MOST_CHANGES_OF_A_POOL) {
      drop(SettingChange.leastTelling(ofPool, 0));
    }
    while (changes.size() > MOST_CHANGES || changeBytes > mostBytes / 4) {
      drop(SettingChange.leastTelling(changes, 0));
    }
  }

  /** Leaves so much of its memory to others, but never the last tenth. */
  void lend(long bytes) {
    long before = lentBytes;
    lentBytes = Math.min(bytes, mostBytes - mostBytes / 10);
    if (lentBytes > before) {
      fit();
    }
  }

  /** Call it when something has grown. The oldest incidents lose their moments before any goes. */
  void fit() {
    long excess =
        lentBytes + changeBytes + incidents.stream().mapToLong(Incident::bytes).sum() - mostBytes;
    for (int index = 0; index < incidents.size() && excess > 0; index++) {
      Incident incident = incidents.get(index);
      excess -= incident.bytes();
      incident.dropMoments();
      excess += incident.bytes();
    }
    while (excess > 0 && !incidents.isEmpty()) {
      excess -= dropOne();
    }
  }

  /** Drops the oldest that is over, or else the oldest. Returns the memory that it took. */
  private long dropOne() {
    Incident oldest =
        incidents.stream()
            .filter(incident -> !incident.lasts())
            .findFirst()
            .orElse(incidents.get(0));
    long bytes = oldest.bytes();
    incidents.remove(oldest);
    oldest.forget();
    return bytes;
  }

  private void drop(SettingChange change) {
    changes.remove(change);
    changeBytes -= change.bytes();
  }

  List<Map<String, Object>> data(Dates dates) {
    return incidents.stream().map(incident -> incident.data(dates)).collect(Collectors.toList());
  }

  List<Map<String, Object>> changes(Dates dates) {
    return SettingChange.data(changes, dates);
  }
}
