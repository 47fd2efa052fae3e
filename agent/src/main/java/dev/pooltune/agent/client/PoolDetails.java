package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** One pool's attributes, with what is too costly to read for all pools. */
public final class PoolDetails {
  // These attributes are left out of the MBean's description. It has operations with the same
  // results, but a read-only user may not invoke any.
  static final List<String> CHANGE_ATTRIBUTES =
      Arrays.asList("Changes", "ChangeTimesMillis", "ClockMillis");

  private final PoolSnapshot pool;
  private final Set<String> writable;
  private final List<String> changes;
  private final NavigableMap<Long, String> changesByTime = new TreeMap<>();

  /** Takes the values that arrived at {@code nowMillis}, and the names of the writable ones. */
  public PoolDetails(Map<String, Object> values, Set<String> writable, long nowMillis) {
    Map<String, Object> listed = new LinkedHashMap<>(values);
    listed.keySet().removeAll(CHANGE_ATTRIBUTES);
    this.pool = new PoolSnapshot(listed);
    this.writable = writable;
    this.changes = Arrays.asList((String[]) values.getOrDefault("Changes", new String[0]));
    long hostAhead = (Long) values.getOrDefault("ClockMillis", nowMillis) - nowMillis;
    long[] hostTimes = (long[]) values.getOrDefault("ChangeTimesMillis", new long[0]);
    // The two are read one after the other, so a change in between may be in only one of them.
    for (int index = 0; index < Math.min(hostTimes.length, changes.size()); index++) {
      String withoutTime = changes.get(index).replaceFirst("^\\S+ ", "");
      changesByTime.merge(
          hostTimes[index] - hostAhead, withoutTime, (one, next) -> one + "; " + next);
    }
  }

  public PoolSnapshot pool() {
    return pool;
  }

  public boolean isWritable(String attribute) {
    return writable.contains(attribute);
  }

  public List<String> changes() {
    return changes;
  }

  /** The changes by when they were made, on this machine's clock. */
  public NavigableMap<Long, String> changesByTime() {
    return changesByTime;
  }

  /** Two columns, an attribute's name and its value, of all but the diagnosis. */
  public List<String> attributeLines() {
    List<String> lines = new ArrayList<>();
    int width = pool.values().keySet().stream().mapToInt(String::length).max().orElse(0);
    for (String attribute : pool.values().keySet()) {
      if (attribute.equals(PoolSnapshot.NAME) || attribute.equals("Diagnosis")) {
        continue;
      }
      String label = attribute.equals(PoolSnapshot.OBJECT_NAME) ? "MBean" : attribute;
      for (String line : Lines.of(Formats.attribute(pool, attribute))) {
        lines.add(label + Lines.spaces(width + 2 - label.length()) + line);
        label = "";
      }
    }
    return lines;
  }
}
