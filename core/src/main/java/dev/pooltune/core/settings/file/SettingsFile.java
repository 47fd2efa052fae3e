package dev.pooltune.core.settings.file;

import dev.pooltune.core.support.Log;
import java.io.File;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Watches the settings file, and holds its last good lines.
 *
 * <p>It polls, since file system events miss replaced links and network mounts. A half-saved file
 * can be a valid one, so a version counts only once it has stayed the same for a second.
 */
public final class SettingsFile {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long SETTLE_MILLIS = 1000;
  private static final long NO_ANSWER_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int MOST_POLLS_AT_START = 12;
  private static final int MOST_MESSAGES_PER_VERSION = 1000;

  private final @Nullable File file;
  private final Log log;
  private final Set<String> logged = ConcurrentHashMap.newKeySet();

  /**
   * 1 during a poll, else 0. It guards the next three fields. Unlike a lock, it makes nobody wait
   * for a poll that a dead network mount has blocked.
   */
  private final AtomicInteger polling = new AtomicInteger();

  private @Nullable FileVersion seen;
  private long seenSinceNanos;
  private @Nullable FileVersion judged;
  private volatile FileLines lines = new FileLines();

  /** What came of {@link #judged}. */
  private volatile String verdict;

  /** Whether the file now holds something else. */
  private volatile boolean changing;

  private volatile long pollStartedNanos;

  /** Without a path there is no file, and never a line. */
  public SettingsFile(@Nullable String path, Log log) {
    this.file = path == null ? null : new File(path).getAbsoluteFile();
    this.log = log;
    this.verdict = path == null ? "none" : "not read yet";
  }

  public boolean isConfigured() {
    return file != null;
  }

  /** The absolute path; empty without a file. */
  public String path() {
    return file == null ? "" : file.getPath();
  }

  /** {@code OK}, {@code none}, or why the latest version was not applied. */
  public String status() {
    if (polling.get() != 0 && System.nanoTime() - pollStartedNanos > NO_ANSWER_NANOS) {
      return notApplied("Reading it takes too long.");
    }
    return changing ? notApplied("It has not yet stayed the same for a second.") : verdict;
  }

  public FileLines lines() {
    return lines;
  }

  /** How often {@link #poll} should be called. */
  public long pollNanos() {
    return file == null ? Long.MAX_VALUE : POLL_NANOS;
  }

  /** The first reading. It waits only if the file was written within the last second. */
  public void load() {
    if (file == null) {
      return;
    }
    FileVersion version = FileVersion.read(file);
    long ageMillis = Math.abs(System.currentTimeMillis() - version.modifiedMillis);
    seen = version;
    seenSinceNanos =
        System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(Math.min(ageMillis, SETTLE_MILLIS));
    poll(System.nanoTime());
    for (int polls = 0; judged == null && polls < MOST_POLLS_AT_START; polls++) {
      LockSupport.parkNanos(POLL_NANOS);
      poll(System.nanoTime());
    }
  }

  /** Looks at the file, and returns whether there are new lines. */
  public boolean poll(long nowNanos) {
    if (polling.get() == 0) {
      pollStartedNanos = System.nanoTime();
    }
    if (file == null || !polling.compareAndSet(0, 1)) {
      return false;
    }
    try {
      FileVersion version = FileVersion.read(file);
      if (!version.isUnchangedSince(seen)) {
        seen = version;
        seenSinceNanos = nowNanos;
      }
      boolean settled = TimeUnit.NANOSECONDS.toMillis(nowNanos - seenSinceNanos) >= SETTLE_MILLIS;
      changing = !version.hasSameContent(judged);
      if (!changing || !settled) {
        return false;
      }
      // Marked only afterwards, so that the next poll tries again if the heap is too full now.
      boolean taken = judge(version);
      judged = version;
      changing = false;
      return taken;
    } finally {
      polling.set(0);
    }
  }

  /**
   * Warns of what a pool skips, once for each version of the file. The reason may have counts that
   * change while its cause stays.
   */
  public void report(String skipped, String reason) {
    if (isNews(skipped)) {
      log.warn(skipped + " " + reason);
    }
  }

  /** True the first time for each version, so that short-lived pools cannot flood the log. */
  public boolean isNews(String subject) {
    return logged.size() < MOST_MESSAGES_PER_VERSION && logged.add(subject);
  }

  private boolean judge(FileVersion version) {
    try {
      FileLines parsed = version.parse();
      logged.clear();
      lines = parsed;
      verdict = "OK";
      return true;
    } catch (IllegalArgumentException e) {
      verdict = notApplied(String.valueOf(e.getMessage()));
      log.warn(verdict);
      return false;
    }
  }

  private String notApplied(String cause) {
    return path() + ": " + cause + " The settings stay as they were.";
  }
}
