package dev.pooltune.agent.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Where the time of a pool's busy workers goes, from samples of their stacks. */
public final class Profile {
  public static final String BY_WAIT = "Time by wait";
  public static final String BY_TASK = "Time by kind of task";

  private final Map<?, ?> values;

  /** One wait or one kind of task. Only a wait has a {@code kind}, such as {@code LOCK}. */
  public static final class Share {
    public final String label;
    public final String kind;
    public final double fraction;

    private Share(Map<?, ?> values) {
      label = String.valueOf(values.get("label"));
      kind = values.containsKey("kind") ? String.valueOf(values.get("kind")) : "";
      Object share = values.get("share");
      fraction = share instanceof Number ? ((Number) share).doubleValue() : Double.NaN;
    }
  }

  /** Takes the MBean's attribute {@code Profile}, or an empty map if the MBean has none. */
  public Profile(Map<?, ?> values) {
    this.values = values;
  }

  public int samples() {
    Object samples = values.get("samples");
    return samples instanceof Integer ? (Integer) samples : 0;
  }

  /** Whether waiting for samples could bring any. */
  public boolean canBeSampled() {
    return Boolean.TRUE.equals(values.get("visible"));
  }

  /** Why there are no samples, as a sentence. */
  public String whyEmpty() {
    if (values.isEmpty()) {
      return "This JVM runs an older pooltune, which cannot tell where the time goes.";
    }
    return canBeSampled()
        ? "No busy worker has been sampled."
        : "This pool's workers cannot be seen, so there is no profile.";
  }

  /** What the workers wait for, the largest share first. */
  public List<Share> waits() {
    return shares("waits");
  }

  /** What kinds of task they run, the largest share first. */
  public List<Share> tasks() {
    return shares("tasks");
  }

  /** Lines such as {@code outer;inner 12}. */
  public List<String> collapsedStacks() {
    Object stacks = values.get("stacks");
    return stacks instanceof String[] ? Arrays.asList((String[]) stacks) : Collections.emptyList();
  }

  private List<Share> shares(String key) {
    List<Share> shares = new ArrayList<>();
    Object rows = values.get(key);
    if (rows instanceof List) {
      ((List<?>) rows).forEach(row -> shares.add(new Share((Map<?, ?>) row)));
    }
    return shares;
  }
}
