package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the nested maps and lists in which the agent tells of the past. What is absent is empty.
 */
public final class Fields {
  private final Map<?, ?> values;

  public Fields(@Nullable Object map) {
    values = map instanceof Map ? (Map<?, ?>) map : Collections.emptyMap();
  }

  public Map<?, ?> values() {
    return values;
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  public String text(String key) {
    return has(key) ? String.valueOf(values.get(key)) : "";
  }

  /** NaN if it is absent. */
  public double number(String key) {
    Object value = values.get(key);
    return value instanceof Number ? ((Number) value).doubleValue() : Double.NaN;
  }

  public Fields child(String key) {
    return new Fields(values.get(key));
  }

  public List<?> list(String key) {
    Object value = values.get(key);
    return value instanceof List ? (List<?>) value : Collections.emptyList();
  }

  public List<Fields> rows(String key) {
    List<Fields> rows = new ArrayList<>();
    list(key).forEach(row -> rows.add(new Fields(row)));
    return rows;
  }
}
