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
 * can be a valid one, so a version counts only once it has stood untouched for a second.
 */
public final class SettingsFile {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long SETTLE_MILLIS = 1000;
  private static final int MOST_POLLS_AT_START = 12;
  private static final int MOST_MESSAGES_PER_VERSION = 1000;

  private final @Nullable File file;
  private final Log log;
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  /**
   * 1 during a poll, which a dead network mount can block. It also guards the next three fields.
   */
  private final AtomicInteger polling = new AtomicInteger();

  private @Nullable FileVersion seen;
  private long seenSinceNanos;
  private @Nullable FileVersion judged;
  private volatile FileLines lines = new FileLines();
  private volatile String status;

  /** Without a path there is no file, and never a line. */
  public SettingsFile(@Nullable String path, Log log) {
    this.file = path == null ? null : new File(path).getAbsoluteFile();
    this.log = log;
    this.status = path == null ? "none" : "not read yet";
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
    return status;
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
    long ageMillis = Math.abs(System.currentTimeMillis() - version.modifiedMillis());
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
    if (file == null || !polling.compareAndSet(0, 1)) {
      return false;
    }
    try {
      FileVersion version = FileVersion.read(file);
      if (!version.isUntouchedSince(seen)) {
        seen = version;
        seenSinceNanos = nowNanos;
      }
      boolean settled = TimeUnit.NANOSECONDS.toMillis(nowNanos - seenSinceNanos) >= SETTLE_MILLIS;
      return settled && !version.hasSameContent(judged) && judge(version);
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
    return said.size() < MOST_MESSAGES_PER_VERSION && said.add(subject);
  }

  private boolean judge(FileVersion version) {
    judged = version;
    try {
      FileLines parsed = version.parse();
      said.clear();
      lines = parsed;
      status = "OK";
      return true;
    } catch (IllegalArgumentException e) {
      status = path() + ": " + e.getMessage() + " The settings stay as they were.";
      log.warn(status);
      return false;
    }
  }
}
