package dev.pooltune.core.manage.file;

import dev.pooltune.core.manage.Glob;
import dev.pooltune.core.manage.SettingText;
import dev.pooltune.core.manage.naming.PoolName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** All lines of one version of the settings file, by the pools that they name. */
public final class FileLines {
  /** By folded name or glob. Sorted, so that the order in the file never shows. */
  private final Map<String, List<Line>> byPattern = new TreeMap<>();

  private final List<String> globs = new ArrayList<>();

  FileLines() {}

  /** Only the parser calls this, before anyone else sees the object. */
  void add(Line line) {
    String pattern = PoolName.fold(line.pattern());
    List<Line> lines = byPattern.get(pattern);
    if (lines == null) {
      lines = new ArrayList<>();
      byPattern.put(pattern, lines);
      if (Glob.hasWildcard(pattern)) {
        globs.add(-Collections.binarySearch(globs, pattern) - 1, pattern);
      }
    }
    for (Line earlier : lines) {
      if (earlier.setting() == line.setting()) {
        if (earlier.value().equals(line.value())) {
          return;
        }
        throw SettingText.givenTwice(line.setting());
      }
    }
    lines.add(line);
  }

  public PoolLines linesFor(PoolName name) {
    List<Line> matching = new ArrayList<>();
    for (Line line : named(name.numbered())) {
      matching.add(line.withRank(Line.NUMBERED_RANK));
    }
    for (Line line : named(name.family())) {
      matching.add(line.withRank(Line.FAMILY_RANK));
    }
    for (String glob : globs) {
      if (matches(glob, name)) {
        matching.addAll(named(glob));
      }
    }
    return matching.isEmpty() ? PoolLines.NONE : new PoolLines(matching);
  }

  /** The names and globs, as they were written, that match none of these pools. */
  public List<String> unmatchedBy(List<PoolName> pools) {
    Set<String> matched = new HashSet<>();
    for (PoolName pool : pools) {
      matched.add(PoolName.fold(pool.numbered()));
      matched.add(PoolName.fold(pool.family()));
      for (String glob : globs) {
        if (!matched.contains(glob) && matches(glob, pool)) {
          matched.add(glob);
        }
      }
    }
    List<String> unmatched = new ArrayList<>();
    for (Map.Entry<String, List<Line>> lines : byPattern.entrySet()) {
      if (!matched.contains(lines.getKey())) {
        unmatched.add(lines.getValue().get(0).pattern());
      }
    }
    return unmatched;
  }

  private List<Line> named(String name) {
    return byPattern.getOrDefault(PoolName.fold(name), Collections.emptyList());
  }

  private static boolean matches(String glob, PoolName name) {
    return Glob.matches(glob, name.family()) || Glob.matches(glob, name.toString());
  }
}
