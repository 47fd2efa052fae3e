package dev.pooltune.agent.client;

import dev.pooltune.core.naming.ThreadNames;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.TabularData;

/** The attributes of one pool's MBean at one moment. */
public final class PoolSnapshot {
  static final String NAME = "name";
  static final String OBJECT_NAME = "objectName";

  /** By name, with {@code mail-2} before {@code mail-10}. */
  public static final Comparator<PoolSnapshot> BY_NAME =
      Comparator.comparing((PoolSnapshot pool) -> pool.stem, String.CASE_INSENSITIVE_ORDER)
          .thenComparingInt(pool -> pool.name.length())
          .thenComparing(PoolSnapshot::name);

  /** A leak marks pools by the thousand, which must not bury one that has a trouble of its own. */
  public static final Comparator<PoolSnapshot> TROUBLED_FIRST =
      Comparator.comparing((PoolSnapshot pool) -> !pool.isTroubled())
          .thenComparing(pool -> pool.status.equals("LEAK"))
          .thenComparing(BY_NAME);

  private final Map<String, Object> values = new LinkedHashMap<>();
  private final String name;
  private final String status;

  /** The name without the digits at its end. */
  private final String stem;

  /** Takes the MBean's attributes, with {@code name} and {@code objectName} among them. */
  public PoolSnapshot(Map<?, ?> attributes) {
    attributes.forEach((key, value) -> values.put(String.valueOf(key), plain(value)));
    name = text(NAME);
    status = readStatus();
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    stem = name.substring(0, end);
  }

  public String name() {
    return name;
  }

  public String objectName() {
    return text(OBJECT_NAME);
  }

  /** The name, the MBean's name and its attributes, in the MBean's order. */
  public Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  /** A number, or NaN for each way in which a pool says that it cannot measure it. */
  public double number(String attribute) {
    Object value = values.get(attribute);
    double number = value instanceof Number ? ((Number) value).doubleValue() : Double.NaN;
    return number < 0 ? Double.NaN : number;
  }

  /** An attribute as text, one line for each element of an array; empty if the pool lacks it. */
  public String text(String attribute) {
    Object value = values.get(attribute);
    if (value instanceof String[]) {
      return String.join("\n", (String[]) value);
    }
    return value == null ? "" : value.toString();
  }

  /** The names of its threads, like {@code mail-*}; empty if they are unknown. */
  public String threadNames() {
    String pattern = text("ThreadNamePattern");
    return pattern.equals("unknown") ? "" : pattern;
  }

  /** The names that it answers to besides its own: none if it is named after its threads. */
  public List<String> aliases() {
    return ThreadNames.aliases(name, threadNames());
  }

  /** Whether the name is an alias, the pattern as a table prints it, or one thread's name. */
  boolean hasThreadsNamed(String wanted) {
    String pattern = threadNames();
    return aliases().contains(wanted)
        || (!pattern.isEmpty()
            && (ThreadNames.pattern(wanted).equals(pattern)
                || wanted.equals(Formats.word(pattern))));
  }

  /** The name of the pool whose tasks this one's workers wait for; empty if there is none. */
  public String waitsOn() {
    return text("WaitsOn");
  }

  public boolean isTroubled() {
    return Boolean.FALSE.equals(values.get("Healthy"));
  }

  /** The codes of the findings; without any, {@code OK} or the state of a pool that is ending. */
  public String status() {
    return status;
  }

  private String readStatus() {
    if (!isTroubled()) {
      return number("RunStateCode") > 0 ? text("RunState") : "OK";
    }
    // An agent of an earlier release gives no codes.
    String codes = text("FindingCodes").replace('\n', ',');
    return codes.isEmpty() ? "UNHEALTHY" : codes;
  }

  /** A table becomes the keys of its rows, which print as lines and as JSON. */
  private static Object plain(Object value) {
    return value instanceof TabularData
        ? ((TabularData) value)
            .keySet().stream()
                .map(key -> String.valueOf(((List<?>) key).get(0)))
                .toArray(String[]::new)
        : value;
  }

  /** A count such as "12 pools, 1 troubled". */
  public static String summarize(List<PoolSnapshot> pools) {
    long troubled = pools.stream().filter(PoolSnapshot::isTroubled).count();
    return Formats.pools(pools.size()) + ", " + (troubled == 0 ? "none" : troubled) + " troubled";
  }
}
