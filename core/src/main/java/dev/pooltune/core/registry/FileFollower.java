package dev.pooltune.core.registry;

import dev.pooltune.core.naming.PoolName;
import dev.pooltune.core.pool.Pool;
import dev.pooltune.core.settings.Overrides;
import dev.pooltune.core.settings.file.FileLines;
import dev.pooltune.core.settings.file.PoolLines;
import dev.pooltune.core.settings.file.SettingsFile;
import dev.pooltune.core.tuning.Tuning;
import dev.pooltune.core.tuning.Tuning.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one pool in step with the settings file, and reports the lines that it cannot take. */
final class FileFollower {
  private final SettingsFile file;
  private final PoolEntry entry;
  private final Tuning tuning;
  private final Pool view;
  private @Nullable FileLines matchedFile;
  private @Nullable PoolName matchedName;
  private List<String> matchedAliases = Collections.emptyList();
  private PoolLines lines = PoolLines.NONE;
  private volatile PoolLines applied = PoolLines.NONE;

  FileFollower(SettingsFile file, PoolEntry entry, Tuning tuning, Pool view) {
    this.file = file;
    this.entry = entry;
    this.tuning = tuning;
    this.view = view;
  }

  /** Applies the file if it is new to the pool, or a skipped line may have become acceptable. */
  @SuppressWarnings("ReferenceEquality") // Lines are replaced, never changed.
  @Nullable Step follow() {
    if (!file.isConfigured() || (lines() == applied && tuning.fileProblems().isEmpty())) {
      return null;
    }
    if (tuning.dependsOnQueueLength(Overrides.NONE, lines())) {
      tuning.queueLengthIs(view.queueLength());
    }
    Step step = applyLatest();
    for (Map.Entry<String, String> problem : tuning.fileProblems().entrySet()) {
      file.report(place() + problem.getKey(), problem.getValue());
    }
    return step;
  }

  /** What the file's latest version says about this pool, under its present name. */
  @SuppressWarnings("ReferenceEquality") // Both are replaced, never changed.
  synchronized PoolLines lines() {
    FileLines latest = file.lines();
    PoolName name = entry.name();
    List<String> aliases = entry.aliases();
    if (latest != matchedFile || name != matchedName || !aliases.equals(matchedAliases)) {
      lines = latest.linesFor(name, aliases);
      matchedAliases = aliases;
      matchedFile = latest;
      matchedName = name;
    }
    return lines;
  }

  List<String> problems() {
    List<String> messages = new ArrayList<>();
    tuning.fileProblems().forEach((skipped, why) -> messages.add(place() + skipped + " " + why));
    return messages;
  }

  private String place() {
    return file.path() + ": pool " + entry.name() + ": ";
  }

  /** Under our lock, so that of two threads the one with older lines cannot come last. */
  private synchronized @Nullable Step applyLatest() {
    Step step = tuning.follow(lines);
    applied = lines;
    return step;
  }
}
