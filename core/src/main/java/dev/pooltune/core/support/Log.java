package dev.pooltune.core.support;

/** Writes single lines to standard error. It never throws, and uses no logging framework. */
public final class Log {
  /** How much is said, from nothing to everything. */
  public enum Level {
    OFF,
    WARN,
    INFO,
    DEBUG
  }

  private final Level level;

  public Log(Level level) {
    this.level = level;
  }

  public void warn(String message) {
    write(Level.WARN, message);
  }

  public void info(String message) {
    write(Level.INFO, message);
  }

  public void debug(String message) {
    write(Level.DEBUG, message);
  }

  public boolean isDebug() {
    return level == Level.DEBUG;
  }

  private void write(Level needed, String message) {
    if (level.compareTo(needed) < 0) {
      return;
    }
    try {
      System.err.println("pooltune: " + HostText.oneLine(message));
    } catch (RuntimeException ignored) {
      // The host has replaced standard error with a stream that fails: nowhere is left to say so.
    }
  }
}
