package dev.pooltune.core.support;

import org.jspecify.annotations.Nullable;

/** Writes single lines to standard error. It never throws, and uses no logging framework. */
public final class Log {
  /** How much is said, from nothing to everything. */
  public enum Level {
    OFF,
    WARN,
    INFO,
    DEBUG
  }

  /**
   * A caller gives its line this long, so that it is out even if the JVM exits next. While an
   * earlier line is held up, nobody waits.
   */
  private static final long PATIENCE_MILLIS = 200;

  private final Level level;
  private @Nullable LogWriter writer;

  public Log(Level level) {
    this.level = level;
  }

  public void warn(String message) {
    write(Level.WARN, message, true);
  }

  public void info(String message) {
    write(Level.INFO, message, true);
  }

  public void debug(String message) {
    write(Level.DEBUG, message, true);
  }

  public boolean isDebug() {
    return level == Level.DEBUG;
  }

  /** As {@link #info}, for a caller that cannot wait at all. */
  public void infoLater(String message) {
    write(Level.INFO, message, false);
  }

  private void write(Level needed, String message, boolean waits) {
    if (level.compareTo(needed) < 0) {
      return;
    }
    try {
      Thread started = writer().add(HostText.oneLine(message));
      if (started != null && waits) {
        started.join(PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | VirtualMachineError noThreadNow) {
      // The next line tries again, for this one too.
    }
  }

  private synchronized LogWriter writer() {
    if (writer == null) {
      writer = new LogWriter();
    }
    return writer;
  }
}
