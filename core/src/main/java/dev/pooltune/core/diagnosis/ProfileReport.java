package dev.pooltune.core.diagnosis;

import dev.pooltune.core.profile.Profile;
import dev.pooltune.core.profile.Wait;
import dev.pooltune.core.support.HostText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A profile as an operator or a client gets it. All of its text is bounded, and on single lines.
 */
public final class ProfileReport {
  private static final int MOST_ROWS = 20;
  private static final int ROWS_KEPT = 4;
  private static final int LONGEST_STACK = 50_000;

  private final Profile profile;
  private final Causes causes;
  private final boolean visible;

  /** For threads that are in no pool. */
  public ProfileReport(Profile profile) {
    this(profile, null, true);
  }

  ProfileReport(Profile profile, @Nullable Statement awaitedPool, boolean visible) {
    this.profile = profile;
    this.causes = new Causes(profile, awaitedPool);
    this.visible = visible;
  }

  /** The bottleneck, and then the shares by wait and by kind of task. */
  public String[] lines() {
    if (profile.waits.isEmpty()) {
      return new String[] {(visible ? Phrase.NOTHING_SAMPLED : Phrase.NOT_VISIBLE).of().toString()};
    }
    List<Object> lines = new ArrayList<>();
    lines.add(Statement.sentences(causes.summary()));
    lines.add(Phrase.BY_WAIT.of(profile.samples));
    for (Map.Entry<Wait, Double> wait : largest(profile.waits)) {
      lines.add(Phrase.SHARE_ROW.of(wait.getValue(), causes.activityIn(wait.getKey())));
    }
    lines.add(Phrase.BY_TASK.of());
    for (Map.Entry<String, Double> task : largest(profile.tasks)) {
      lines.add(Phrase.SHARE_ROW.of(task.getValue(), task.getKey()));
    }
    return lines.stream().map(Object::toString).toArray(String[]::new);
  }

  /** The same in the JDK's types, with the collapsed stacks. */
  public Map<String, Object> data() {
    List<Map<String, Object>> waits = new ArrayList<>();
    for (Map.Entry<Wait, Double> wait : largest(profile.waits)) {
      Map<String, Object> row = row(causes.activityIn(wait.getKey()), wait.getValue());
      row.put("kind", wait.getKey().kind.name());
      waits.add(row);
    }
    List<Map<String, Object>> tasks = new ArrayList<>();
    largest(profile.tasks)
        .forEach(task -> tasks.add(row(Words.plain(task.getKey()), task.getValue())));
    List<String> stacks = new ArrayList<>();
    profile.stacks.forEach(
        (stack, samples) ->
            stacks.add(
                HostText.oneLine(stack.substring(0, Math.min(stack.length(), LONGEST_STACK)))
                    + (" " + Math.max(1, Math.round(samples)))));
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("samples", (int) Math.ceil(profile.samples));
    data.put("visible", visible);
    data.put("waits", waits);
    data.put("tasks", tasks);
    data.put("stacks", stacks.toArray(new String[0]));
    return data;
  }

  /**
   * Like {@link #data}, but small enough to keep: the largest shares, and a stack for each wait.
   */
  Map<String, Object> gist() {
    Map<String, Object> gist = new LinkedHashMap<>();
    if (profile.waits.isEmpty()) {
      return gist;
    }
    List<Map<String, Object>> waits = new ArrayList<>();
    List<Map<String, Object>> tasks = new ArrayList<>();
    for (Map.Entry<Wait, Double> wait : largest(profile.waits)) {
      if (waits.size() < ROWS_KEPT) {
        Map<String, Object> row = row(causes.activityIn(wait.getKey()), wait.getValue());
        row.put("stack", profile.examples.getOrDefault(wait.getKey(), ""));
        waits.add(row);
      }
    }
    largest(profile.tasks).stream()
        .limit(ROWS_KEPT)
        .forEachOrdered(task -> tasks.add(row(Words.plain(task.getKey()), task.getValue())));
    gist.put("samples", (int) Math.ceil(profile.samples));
    gist.put("waits", waits);
    gist.put("tasks", tasks);
    return gist;
  }

  private static Map<String, Object> row(Object label, double share) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("label", label.toString());
    row.put("share", share);
    return row;
  }

  private static <K> List<Map.Entry<K, Double>> largest(Map<K, Double> shares) {
    return shares.entrySet().stream().limit(MOST_ROWS).collect(Collectors.toList());
  }
}
