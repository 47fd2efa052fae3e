package dev.pooltune.core.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pool's last day, as the highest {@link Load} of each stretch of time. Not thread-safe.
 *
 * <p>It is a chain of rings. A point that falls out of one ring is merged into the next, so each
 * second is in exactly one point. Times are whole seconds of {@link System#nanoTime}.
 */
public final class Series {
  public static final long DAY_SECONDS = 24 * 3_600;

  /** What a series takes at most, and what its detail adds. */
  public static final int BYTES = 920;

  public static final int DETAIL_BYTES = 22_900;

  /** By 120 seconds for half an hour, and by the hour for a day. */
  private final Ring outline = new Ring(120, 15, new Ring(3_600, 25, null));

  private Ring newest = outline;

  public void add(long second, Load load) {
    char[] point = new char[Load.FIGURES];
    for (int figure = 0; figure < point.length; figure++) {
      point[figure] = pack(load.get(figure));
    }
    // A tick near the turn of a second falls now before it and now after. That is no gap.
    if (!newest.isEmpty() && second - newest.lastSecond == 2) {
      newest.add(second - 1, second - 1, point, 0);
    }
    newest.add(second, second, point, 0);
  }

  @SuppressWarnings("ReferenceEquality")
  public boolean isDetailed() {
    return newest != outline;
  }

  /** Detail is by the second for five minutes, by 15 for an hour, and by 120 for the day. */
  public void setDetailed(boolean detailed) {
    if (detailed && !isDetailed()) {
      newest = new Ring(1, 300, new Ring(15, 240, new Ring(120, 720, outline)));
    } else if (!detailed && isDetailed()) {
      for (Ring ring = newest; ring != null && !ring.equals(outline); ring = ring.older) {
        ring.passOnUpTo(Long.MAX_VALUE);
      }
      newest = outline;
    }
  }

  /**
   * In the JDK's types: {@code timesMillis}, and a {@code float[]} for each of {@link Load#NAMES}.
   * A point holds from its time to the next one's. A point of NaNs marks a gap, and the end.
   *
   * @param zeroMillis the wall clock's time at second 0
   */
  public Map<String, Object> data(long nowSecond, long zeroMillis) {
    List<Long> starts = new ArrayList<>();
    List<char[]> points = new ArrayList<>();
    newest.collect(nowSecond - DAY_SECONDS, starts, points);
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("timesMillis", starts.stream().mapToLong(at -> zeroMillis + at * 1000).toArray());
    for (int figure = 0; figure < Load.FIGURES; figure++) {
      float[] values = new float[points.size()];
      for (int index = 0; index < values.length; index++) {
        values[index] = unpack(points.get(index)[figure]);
      }
      data.put(Load.NAMES.get(figure), values);
    }
    return data;
  }

  /**
   * Keeps six bits of a float's exponent, from 2^-20, and ten of its fraction: three digits, and
   * whole numbers exactly up to 2,048. Order is kept, with 0 for unknown below 1 for zero.
   */
  private static char pack(float value) {
    int packed = (Float.floatToIntBits(value) >> 13) - (107 << 10);
    return (char) (Float.isNaN(value) ? 0 : value <= 0 ? 1 : Math.max(1, Math.min(packed, 0xFFFF)));
  }

  private static float unpack(char packed) {
    return packed == 0
        ? Float.NaN
        : packed == 1 ? 0 : Float.intBitsToFloat((packed + (107 << 10)) << 13);
  }

  private static final class Ring {
    private final int secondsPerPoint;
    private final int length;
    private final char[] figures;
    private final @Nullable Ring older;

    /** The first and the last second that it holds. Points outside of them are all zeros. */
    private long firstSecond = 1;

    private long lastSecond;

    Ring(int secondsPerPoint, int length, @Nullable Ring older) {
      this.secondsPerPoint = secondsPerPoint;
      this.length = length;
      this.figures = new char[length * Load.FIGURES];
      this.older = older;
    }

    boolean isEmpty() {
      return firstSecond > lastSecond;
    }

    /** Merges in a point that covers these seconds, all of which fall within one of ours. */
    void add(long from, long to, char[] source, int sourceOffset) {
      long start = isEmpty() ? from : Math.max(from, lastSecond);
      passOnUpTo(pointOf(start) - length);
      if (isEmpty()) {
        firstSecond = start;
      }
      lastSecond = Math.max(start, to);
      int offset = offsetOf(pointOf(start));
      for (int figure = 0; figure < Load.FIGURES; figure++) {
        figures[offset + figure] =
            (char) Math.max(figures[offset + figure], source[sourceOffset + figure]);
      }
    }

    void passOnUpTo(long lastPoint) {
      while (!isEmpty() && pointOf(firstSecond) <= lastPoint) {
        long point = pointOf(firstSecond);
        int offset = offsetOf(point);
        if (older != null && isKnown(offset)) {
          older.add(firstSecond, Math.min(lastSecond, endOf(point)), figures, offset);
        }
        Arrays.fill(figures, offset, offset + Load.FIGURES, (char) 0);
        firstSecond = endOf(point) + 1;
      }
    }

    /** Appends the points that end after a second, oldest first, and one to mark their end. */
    void collect(long after, List<Long> starts, List<char[]> points) {
      if (older != null) {
        older.collect(after, starts, points);
      }
      for (long start = firstSecond; start <= lastSecond; start = endOf(pointOf(start)) + 1) {
        int offset = offsetOf(pointOf(start));
        long end = Math.min(lastSecond, endOf(pointOf(start)));
        if (end > after && isKnown(offset)) {
          int marker = starts.size() - 1;
          if (marker >= 0 && starts.get(marker) >= start) {
            starts.remove(marker);
            points.remove(marker);
          }
          starts.add(start);
          points.add(Arrays.copyOfRange(figures, offset, offset + Load.FIGURES));
          starts.add(end + 1);
          points.add(new char[Load.FIGURES]);
        }
      }
    }

    private boolean isKnown(int offset) {
      for (int figure = 0; figure < Load.FIGURES; figure++) {
        if (figures[offset + figure] != 0) {
          return true;
        }
      }
      return false;
    }

    private long pointOf(long second) {
      return Math.floorDiv(second, (long) secondsPerPoint);
    }

    private long endOf(long point) {
      return (point + 1) * secondsPerPoint - 1;
    }

    private int offsetOf(long point) {
      return (int) Math.floorMod(point, (long) length) * Load.FIGURES;
    }
  }
}
