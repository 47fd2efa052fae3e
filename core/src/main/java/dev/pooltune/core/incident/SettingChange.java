package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Words;
import dev.pooltune.core.tuning.Change;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A {@link Change} as text, with its pool and a time that no jump of the wall clock moves. */
final class SettingChange {
  final String pool;
  private final Change.Source source;
  private final String summary;
  private final long nanos;

  SettingChange(String pool, Change change, long nowNanos) {
    this.pool = pool;
    this.source = change.source();
    this.summary = Words.plain(change.summary());
    this.nanos = nowNanos;
  }

  /** The one to forget first: the oldest automatic step, or else the given one. */
  static SettingChange leastTelling(List<SettingChange> changes, int otherwise) {
    return changes.stream()
        .filter(change -> change.source == Change.Source.AUTO)
        .findFirst()
        .orElse(changes.get(otherwise));
  }

  long bytes() {
    return 40 + Bytes.of(pool) + Bytes.of(summary);
  }

  static List<Map<String, Object>> data(List<SettingChange> changes, Dates dates) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (SettingChange change : changes) {
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("timeMillis", dates.millis(change.nanos));
      row.put("pool", change.pool);
      row.put("source", change.source.toString());
      row.put("summary", change.summary);
      rows.add(row);
    }
    return rows;
  }
}
