package dev.pooltune.core.settings.file;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.settings.SettingText;
import dev.pooltune.core.support.Glob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All lines of one version of the settings file, by the pools that they name. */
public final class FileLines {
  /** By folded name. */
  private final Map<String, List<Line>> byName = new HashMap<>();

  private final Map<String, List<Line>> byGlob = new HashMap<>();
  private final GlobIndex index = new GlobIndex();

  FileLines() {}

  /** Only the parser calls this, before anyone else sees the object. */
  void add(Line line) {
    Map<String, List<Line>> byPattern = line.hasWildcard() ? byGlob : byName;
    String pattern = PoolName.fold(line.pattern());
    List<Line> lines = byPattern.get(pattern);
    if (lines == null) {
      lines = new ArrayList<>();
      byPattern.put(pattern, lines);
      if (line.hasWildcard()) {
        index.add(pattern);
      }
    }
    Line earlier = Line.find(lines, line.setting());
    if (earlier == null) {
      lines.add(line);
    } else if (!earlier.value().equals(line.value())) {
      throw SettingText.givenTwice(line.setting());
    }
  }

  public PoolLines linesFor(PoolName name) {
    return linesFor(name, Collections.emptyList());
  }

  /** The aliases are its threads' names. A glob finds one only by spelling it. */
  public PoolLines linesFor(PoolName name, List<String> aliases) {
    List<Line> matching = new ArrayList<>();
    addNamed(name.numbered(), Line.NUMBERED_RANK, matching);
    addNamed(name.family(), Line.FAMILY_RANK, matching);
    for (String alias : aliases) {
      addNamed(alias, Line.ALIAS_RANK, matching);
    }
    for (String glob : globsMatching(name)) {
      matching.addAll(byGlob.getOrDefault(glob, Collections.emptyList()));
    }
    return matching.isEmpty() ? PoolLines.NONE : new PoolLines(matching);
  }

  /** The names and globs, as they were written, that match none of these pools. */
  public List<String> unmatchedBy(List<PoolName> pools) {
    Map<String, List<Line>> names = new HashMap<>(byName);
    Map<String, List<Line>> globs = new HashMap<>(byGlob);
    for (PoolName pool : pools) {
      names.remove(PoolName.fold(pool.numbered()));
      names.remove(PoolName.fold(pool.family()));
      globs.remove(PoolName.fold(pool.numbered()));
      globsMatching(pool).forEach(globs::remove);
    }
    return Stream.concat(names.entrySet().stream(), globs.entrySet().stream())
        .sorted(Map.Entry.comparingByKey())
        .map(lines -> lines.getValue().get(0).writtenPattern())
        .collect(Collectors.toList());
  }

  private void addNamed(String name, int rank, List<Line> matching) {
    String folded = PoolName.fold(name);
    for (Line line : byName.getOrDefault(folded, Collections.emptyList())) {
      matching.add(line.withRank(rank));
    }
    for (Line line : byGlob.getOrDefault(folded, Collections.emptyList())) {
      matching.add(line.withRank(rank - Line.UNQUOTED_STEP));
    }
  }

  /** Sorted, so that the order in the file never shows. */
  private List<String> globsMatching(PoolName name) {
    List<String> globs = new ArrayList<>();
    for (String glob : index.candidatesFor(name.toString())) {
      if (Glob.matches(glob, name.family()) || Glob.matches(glob, name.toString())) {
        globs.add(glob);
      }
    }
    return globs;
  }
}
