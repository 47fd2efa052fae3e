package dev.pooltune.core.incident;

/** Dates readings of {@link System#nanoTime} by what the wall clock says at one moment. */
public final class Dates {
  final long nowNanos;
  private final long nowMillis;

  Dates(long nowNanos, long nowMillis) {
    this.nowNanos = nowNanos;
    this.nowMillis = nowMillis;
  }

  public static Dates now() {
    return new Dates(System.nanoTime(), System.currentTimeMillis());
  }

  long millis(long nanos) {
    return nowMillis + Math.floorDiv(nanos - nowNanos, 1_000_000L);
  }
}
